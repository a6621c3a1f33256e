import type { CSSProperties, ReactNode } from "react";

interface BadgeProps {
  color?: string;
  children: ReactNode;
}

export function Badge({ color = "var(--color-muted)", children }: BadgeProps) {
  const style: CSSProperties & { "--tint": string } = { "--tint": color };
  return (
    <span
      style={style}
      className="inline-flex h-5 max-w-full shrink-0 items-center gap-1 whitespace-nowrap rounded-sm tinted px-1.5 text-xs font-medium"
    >
      {children}
    </span>
  );
}
