import { isUtf8 } from "node:buffer";
import { type Transcoded, transcode } from "../decode-json.ts";
import { decodeInto } from "../decode-protobuf.ts";
import { MalformedError } from "../errors.ts";
import { parseJson } from "../json/parse-json.ts";
import { INPUT_LIMITS } from "../limits.ts";
import type { Pacer } from "../pacer.ts";
import type { DecodedBatch } from "../spans.ts";
import { findRequests } from "./find-requests.ts";
import type { Fault, Part } from "./part.ts";

/** A part may hold far more spans than a request, but only this many are decoded ahead of the store. */
const SPANS_HELD = 20_000;

export async function* decodePart(part: Part, pacer: Pacer): AsyncGenerator<DecodedBatch | Fault> {
  try {
    const { protobuf, batch } = toProtobuf(part);
    for (const _turn of decodeInto(batch, protobuf, INPUT_LIMITS.spansPerPart)) {
      if (batch.spans.length >= SPANS_HELD) yield { spans: batch.spans.splice(0), refusals: [] };
      await pacer.pause();
    }
    yield batch;
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    // The parser counts lines from the start of the part.
    const above = "firstLine" in part && part.firstLine ? part.firstLine - 1 : 0;
    yield {
      fault: error.message.replace(/(?<= at line )\d+/, (line) => `${Number(line) + above}`),
    };
  }
}

function toProtobuf(part: Part): Transcoded {
  if ("protobuf" in part) {
    return { protobuf: part.protobuf, batch: { spans: [], refusals: [], warning: part.warning } };
  }
  if (!isUtf8(part.json)) throw new MalformedError("it is not text in UTF-8; save it as UTF-8");
  const { requests, warning } = findRequests(parseJson(part.json.toString()));
  const { protobuf, batch } = transcode(requests, "saved");
  return { protobuf, batch: { ...batch, warning } };
}
