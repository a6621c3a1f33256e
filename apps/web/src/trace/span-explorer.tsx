"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { Card } from "../ui/card.tsx";
import { spanDetailHref, traceHref } from "../url/href.ts";
import type { SpanDetail } from "./span-detail.ts";
import { SpanPanel } from "./span-panel.tsx";
import { Waterfall } from "./waterfall.tsx";
import type { WaterfallRow } from "./waterfall-rows.ts";

interface SpanExplorerProps {
  project: string;
  traceId: string;
  rows: readonly WaterfallRow[];
  /** Of the span that the page opens on. */
  firstDetail: SpanDetail;
}

/** A held arrow key passes over spans without asking the server for each. */
const SETTLE_MS = 60;

export function SpanExplorer({ project, traceId, rows, firstDetail }: SpanExplorerProps) {
  // After the back button, the URL is newer than the page that the router has kept.
  const linked = useSearchParams().get("span");
  const [rowKey, setRowKey] = useState(
    () => rows.find(({ key }) => key === linked)?.key ?? firstDetail.spanId,
  );
  const [spanId = rowKey] = rowKey.split(":");
  const [shown, setShown] = useState<SpanDetail | Error>(firstDetail);
  const [loadedId, setLoadedId] = useState(firstDetail.spanId);

  useEffect(() => {
    if (spanId === loadedId) return undefined;
    const request = new AbortController();
    const timer = setTimeout(async () => {
      const detail = await fetchDetail(spanDetailHref(project, traceId, spanId), request.signal);
      if (request.signal.aborted) return;
      history.replaceState(null, "", traceHref(traceId, { project, span: spanId }));
      setShown(detail);
      setLoadedId(spanId);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [project, traceId, spanId, loadedId]);

  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_26rem]">
      <Waterfall rows={rows} selectedKey={rowKey} onSelect={setRowKey} />
      <Card
        key={loadedId}
        aria-label="Span details"
        aria-busy={spanId !== loadedId}
        className="overflow-y-auto transition-opacity aria-busy:opacity-50 aria-busy:delay-200 xl:max-h-[calc(100dvh-2.5rem)]"
      >
        {shown instanceof Error ? (
          <p role="alert" className="p-4 text-muted">
            This span could not be loaded. {shown.message}
          </p>
        ) : (
          <SpanPanel detail={shown} />
        )}
      </Card>
    </div>
  );
}

async function fetchDetail(url: string, signal: AbortSignal): Promise<SpanDetail | Error> {
  try {
    const response = await fetch(url, { signal });
    return response.ok ? await response.json() : new Error(await response.text());
  } catch {
    return new Error("The server did not answer.");
  }
}
