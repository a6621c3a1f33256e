import { spanDetailHref, type TraceRef } from "../links.ts";
import { Pending } from "../pending.tsx";
import { useFetched } from "../use-fetched.ts";
import type { SpanDetail } from "./span-detail.ts";
import { SpanPanel } from "./span-panel.tsx";

interface DetailsProps {
  trace: TraceRef;
  spanId: string;
  /** Came with the page. */
  given: SpanDetail;
  /** It stands apart from the span's row, and so names the span. */
  titled?: boolean;
}

export function Details({ trace, spanId, given, titled = false }: DetailsProps) {
  const seed = { url: spanDetailHref(trace, given.spanId), data: given };
  const { data, isLoading } = useFetched(spanDetailHref(trace, spanId), seed);
  if (data instanceof Error) return <Pending what="span" error={data} />;
  // Under a row, another span's details would pass for its own.
  if (!data || (!titled && data.spanId !== spanId))
    return <Pending what="span" error={undefined} />;
  return (
    <div
      aria-busy={isLoading}
      className="@container transition-opacity aria-busy:opacity-50 aria-busy:delay-200"
    >
      <SpanPanel key={data.spanId} detail={data} project={trace.project} titled={titled} />
    </div>
  );
}
