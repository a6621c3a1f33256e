"use client";

import { ForRole } from "../access/for-role.tsx";
import { ChangeStatus } from "../changes/change-status.tsx";
import { useChange } from "../changes/use-change.ts";
import { Button } from "../ui/button.tsx";

export function ClaimControl({ id, claimedBy }: { id: string; claimedBy: string | null }) {
  const change = useChange();
  return (
    <div className="flex flex-col gap-2">
      <div className="flex min-h-12.5 items-center justify-between gap-3 rounded-lg border bg-surface py-2 pr-2 pl-4">
        <p className="min-w-0 wrap-anywhere">
          {claimedBy ? (
            <>
              <span className="font-medium">{claimedBy}</span> is working on this
            </>
          ) : (
            <span className="text-muted">Nobody is working on this</span>
          )}
        </p>
        <ForRole least="operator">
          <Button
            disabled={change.pending}
            onClick={() => change.send(`/handoffs/${id}/${claimedBy ? "unclaim" : "claim"}`)}
          >
            {claimedBy ? "Release" : "Claim"}
          </Button>
        </ForRole>
      </div>
      <ChangeStatus change={change} />
    </div>
  );
}
