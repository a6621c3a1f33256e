"use client";

import { ChangeStatus } from "../changes/change-status.tsx";
import { useChange } from "../changes/use-change.ts";
import { Button } from "../ui/button.tsx";

export function TestButton({ id }: { id: string }) {
  const change = useChange();
  return (
    <div className="flex max-w-64 flex-col items-end gap-2">
      <Button
        disabled={change.pending}
        onClick={() => change.request("POST", `/destinations/${id}/test`)}
      >
        Send a test
      </Button>
      <ChangeStatus change={change} />
    </div>
  );
}
