import type { CSSProperties, ReactNode } from "react";

interface BadgeProps {
  color?: string;
  children: ReactNode;
}

/** The style that gives the `tinted` class its colour. */
export const tint = (color: string): CSSProperties & { "--tint": string } => ({ "--tint": color });

export function Badge({ color = "var(--color-muted)", children }: BadgeProps) {
  return (
    <span
      style={tint(color)}
      className="inline-flex h-5 max-w-full shrink-0 items-center gap-1 whitespace-nowrap rounded-sm tinted px-1.5 text-xs font-medium"
    >
      {children}
    </span>
  );
}
