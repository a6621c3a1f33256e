import type { ComponentProps, ReactNode } from "react";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import { QueueNav } from "./queue-nav.tsx";

interface InboxFrameProps extends ComponentProps<typeof QueueNav> {
  filters?: ReactNode;
  children: ReactNode;
}

export function InboxFrame({ filters, children, ...nav }: InboxFrameProps) {
  return (
    <>
      <PageHeader title="Handoffs">{filters}</PageHeader>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[14rem_minmax(0,1fr)]">
        <QueueNav {...nav} />
        <div className="flex flex-col gap-4">{children}</div>
      </div>
      <AutoRefresh />
    </>
  );
}
