import { decodeProtobuf } from "./decode-protobuf.ts";
import { parseJson } from "./json/parse-json.ts";
import { type Spelling, Transcoder } from "./json/transcode.ts";
import { addRefusal } from "./refusals.ts";
import type { DecodedBatch } from "./spans.ts";

/** Reads an OTLP/JSON request. Throws `MalformedError` if it is not one. */
export function decodeJson(request: Uint8Array): DecodedBatch {
  if (request.length === 0) return { spans: [], refusals: [] };
  return decodeParsed([parseJson(new TextDecoder().decode(request))], "standard");
}

export function decodeParsed(requests: unknown[], spelling: Spelling): DecodedBatch {
  const transcoder = new Transcoder(spelling);
  for (const request of requests) transcoder.add(request);

  const batch = decodeProtobuf(transcoder.finish());
  for (const refusal of transcoder.refusals) addRefusal(batch.refusals, refusal);
  if (transcoder.misspelled) {
    const { key, standard } = transcoder.misspelled;
    batch.warning = `"${key}" was ignored: OTLP/JSON spells it "${standard}" ("belay import" reads both)`;
  }
  return batch;
}
