import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  actions?: ReactNode;
  /** "h1" where it is the whole page. */
  heading?: "h1" | "h2";
}

export function EmptyState(props: EmptyStateProps) {
  const { icon: Icon, heading: Heading = "h2", title, children, actions } = props;
  return (
    <div className="mx-auto flex max-w-lg flex-col items-center px-4 py-14 text-center">
      <span className="rounded-lg border bg-surface p-2.5 text-muted">
        <Icon className="size-5" />
      </span>
      <Heading className="mt-4 text-base font-semibold">{title}</Heading>
      <p className="mt-1 text-muted wrap-anywhere">{children}</p>
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
