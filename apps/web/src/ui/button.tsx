import clsx from "clsx";
import type { ComponentProps } from "react";
import { Link, type LinkProps } from "./link.tsx";

/** The box that buttons, selects and inputs share. */
export const CONTROL = "h-8 rounded-md border bg-surface px-2.5";

export const BUTTON = clsx(
  CONTROL,
  "inline-flex cursor-pointer items-center gap-1.5 whitespace-nowrap font-medium transition-colors hover:bg-wash disabled:pointer-events-none disabled:opacity-50",
);

export const ICON_BUTTON =
  "inline-flex size-8 shrink-0 cursor-pointer items-center justify-center rounded-md text-muted transition-colors hover:bg-wash hover:text-ink";

export function Button({ className, ...props }: ComponentProps<"button">) {
  return <button type="button" className={clsx(BUTTON, className)} {...props} />;
}

/** The one thing that a form is for. */
export function SubmitButton({ className, ...props }: ComponentProps<"button">) {
  const look = "justify-center border-ink! bg-ink! text-canvas hover:opacity-85";
  return <Button type="submit" className={clsx(look, className)} {...props} />;
}

export function ButtonLink({ className, ...props }: LinkProps) {
  return <Link className={clsx(BUTTON, className)} {...props} />;
}
