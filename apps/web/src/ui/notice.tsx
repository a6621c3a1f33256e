import type { ReactNode } from "react";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS, type Mark } from "../meaning/marks.ts";
import { tint } from "./badge.tsx";

interface NoticeProps extends Pick<Mark, "kind"> {
  title: string;
  role?: "alert";
  children: ReactNode;
}

export function Notice({ kind, title, role, children }: NoticeProps) {
  return (
    <div
      role={role}
      style={tint(LOOKS[kind].color)}
      className="flex gap-2.5 rounded-lg tinted px-3.5 py-3"
    >
      <span className="pt-0.75">
        <MarkIcon kind={kind} />
      </span>
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{title}</p>
        <p className="mt-0.5 text-ink">{children}</p>
      </div>
    </div>
  );
}
