import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";

/** Opens a dialog, which starts afresh each time. */
export function AddButton({
  label,
  dialog,
}: {
  label: string;
  dialog(close: () => void): ReactNode;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus /> {label}
      </Button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
