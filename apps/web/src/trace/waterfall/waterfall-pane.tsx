import type { ReactNode } from "react";
import { Card } from "../../ui/card.tsx";
import { type TraceRef, waterfallHref } from "../links.ts";
import { Pending } from "../pending.tsx";
import { useFetched } from "../use-fetched.ts";
import { Waterfall } from "./waterfall.tsx";
import type { WaterfallRow } from "./waterfall-rows.ts";

interface WaterfallPaneProps {
  trace: TraceRef;
  /** If they came with the page. */
  rows: readonly WaterfallRow[] | undefined;
  selectedKey: string;
  onSelect(key: string): void;
  /** The selected span's details. They go beneath, unless the waterfall has width to spare. */
  children: ReactNode;
}

export function WaterfallPane({ trace, rows, children, ...selection }: WaterfallPaneProps) {
  const url = waterfallHref(trace);
  const { data } = useFetched(url, rows && { url, data: rows });
  return (
    <div className="grid items-start gap-4 [--waterfall-height:45dvh] @7xl:grid-cols-[minmax(0,1fr)_34rem] @7xl:[--waterfall-height:75dvh]">
      {!data || data instanceof Error ? (
        <Card>
          <Pending what="waterfall" error={data} />
        </Card>
      ) : (
        <Waterfall rows={data} {...selection} />
      )}
      <Card aria-label="Span details">{children}</Card>
    </div>
  );
}
