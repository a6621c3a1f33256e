export { decodeJson } from "./decode-json.ts";
export { decodeProtobuf, decodeProtobufInTurns } from "./decode-protobuf.ts";
export { MalformedError } from "./errors.ts";
export type * from "./facts.ts";
export * from "./files/index.ts";
export { encodeRequest } from "./protobuf/encode-request.ts";
export { describeRefusal } from "./refusals.ts";
export type * from "./spans.ts";
export { viewSpans } from "./view-spans.ts";
