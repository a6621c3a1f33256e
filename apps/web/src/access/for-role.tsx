"use client";

import type { Role } from "@belay/store/views";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useIsAtLeast } from "./session.ts";

interface ForRoleProps {
  least: Exclude<Role, "viewer">;
  /** Such as "resolve this". With it, others are told why the controls are missing. */
  to?: string;
  /** Of that reason. */
  className?: string;
  children?: ReactNode;
}

/** Hides controls. Not for data: its children are sent to every browser. */
export function ForRole({ least, to, className = "", children }: ForRoleProps) {
  if (useIsAtLeast(least)) return children;
  if (!to) return null;
  return (
    <p className={`flex gap-1.5 text-muted print:hidden ${className}`}>
      <Lock className="mt-0.75" />
      Only {least === "admin" ? "an admin" : "an operator or admin"} can {to}.
    </p>
  );
}
