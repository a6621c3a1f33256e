import { encodeRequest, viewSpans } from "@belay/ingest";
import { type SpanSpec, spansOf } from "./spans.ts";

/** The spans as a stored trace gives them back. */
export const viewsOf = (...specs: SpanSpec[]) => viewSpans(encodeRequest(spansOf(...specs)));
