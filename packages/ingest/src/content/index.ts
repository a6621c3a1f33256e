/** For pages: nothing here needs Node. */
export { readContent, type SpanContent } from "./read-content.ts";
export type { ContentMessage } from "./read-messages.ts";
