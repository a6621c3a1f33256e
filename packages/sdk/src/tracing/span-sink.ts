import type { ContentPolicy } from "./content.ts";
import type { RecordedSpan } from "./recorded-span.ts";

/** Where the SDK's spans go when they end, whatever the app's own sampler decides. */
export interface SpanSink {
  readonly content: ContentPolicy;
  accept(span: RecordedSpan): void;
}
