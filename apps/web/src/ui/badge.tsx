import type { CSSProperties, ReactNode } from "react";

interface BadgeProps {
  color?: string;
  children: ReactNode;
}

/** The style that gives the `tinted` class its colour. */
export const tint = (color: string): CSSProperties & { "--tint": string } => ({ "--tint": color });

export function Badge({ color = "var(--color-muted)", children }: BadgeProps) {
  return (
    <span style={tint(color)} className="badge">
      {children}
    </span>
  );
}
