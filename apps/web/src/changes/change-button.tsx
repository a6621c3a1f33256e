"use client";

import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { ChangeStatus } from "./change-status.tsx";
import { useChange } from "./use-change.ts";

interface ChangeButtonProps {
  /** Of a POST that needs no body. */
  path: string;
  disabled?: boolean;
  children: ReactNode;
}

export function ChangeButton({ path, disabled, children }: ChangeButtonProps) {
  const change = useChange();
  return (
    <div className="flex max-w-64 flex-col items-end gap-2">
      <Button disabled={disabled || change.pending} onClick={() => change.request("POST", path)}>
        {children}
      </Button>
      <ChangeStatus change={change} />
    </div>
  );
}
