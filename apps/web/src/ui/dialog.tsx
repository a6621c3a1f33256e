import clsx from "clsx";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { FLOATING } from "./card.tsx";

interface DialogProps {
  /** For screen readers. The content shows its own. */
  label: string;
  onClose(): void;
  ignoresClickOutside?: boolean;
  className: string;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ label, onClose, ignoresClickOutside, className, children }: DialogProps) {
  // Radix returns the focus to a trigger, and these dialogs are opened by keys and by other code.
  const [opener] = useState(document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-[#000]/35" />
        <Primitive.Content
          aria-describedby={undefined}
          onInteractOutside={(event) => ignoresClickOutside && event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx(FLOATING, "fixed inset-x-3 top-[14dvh] mx-auto outline-none", className)}
        >
          <Primitive.Title className="sr-only">{label}</Primitive.Title>
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
