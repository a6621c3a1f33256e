import type { ReactNode } from "react";
import { ParentLink } from "./parent-link.tsx";

interface PageHeaderProps {
  title: ReactNode;
  subtitle?: ReactNode;
  /** The list that this page is an item of. */
  parent?: { label: string; href: string };
  children?: ReactNode;
}

export function PageHeader({ title, subtitle, parent, children }: PageHeaderProps) {
  return (
    <header className="flex min-h-8 flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1">
        {parent && <ParentLink {...parent} />}
        <h1 className="line-clamp-2 text-lg font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {subtitle && <p className="text-muted">{subtitle}</p>}
      </div>
      <div className="flex min-w-0 flex-wrap items-center gap-2">{children}</div>
    </header>
  );
}
