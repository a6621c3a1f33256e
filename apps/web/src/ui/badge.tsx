import type { ReactNode } from "react";

interface BadgeProps {
  color?: string;
  children: ReactNode;
}

export function Badge({ color = "var(--color-muted)", children }: BadgeProps) {
  return (
    <span
      style={{ color }}
      className="inline-flex h-5 max-w-full shrink-0 items-center gap-1 whitespace-nowrap rounded-sm bg-current/8 px-1.5 text-xs font-medium"
    >
      {children}
    </span>
  );
}
