import { decodeInto, decodeProtobufInTurns } from "./decode-protobuf.ts";
import { parseJson } from "./json/parse-json.ts";
import { type Spelling, Transcoder } from "./json/transcode.ts";
import type { DecodedBatch } from "./spans.ts";

/** A request in protobuf, and a batch with no spans yet that holds what transcoding turned away. */
export interface Transcoded {
  protobuf: Uint8Array;
  batch: DecodedBatch;
}

/** Reads an OTLP/JSON request. Throws `MalformedError` if it is not one. */
export function decodeJson(request: Uint8Array): DecodedBatch {
  const { protobuf, batch } = transcodeRequest(request);
  for (const _turn of decodeInto(batch, protobuf));
  return batch;
}

/** As `decodeProtobufInTurns`. The parsed JSON is let go before the first turn ends. */
export function decodeJsonInTurns(
  request: Uint8Array,
  onTurn: (spans: number) => void,
): Promise<DecodedBatch> {
  const { protobuf, batch } = transcodeRequest(request);
  return decodeProtobufInTurns(protobuf, onTurn, batch);
}

function transcodeRequest(request: Uint8Array): Transcoded {
  const parsed = request.length === 0 ? [] : [parseJson(new TextDecoder().decode(request))];
  return transcode(parsed, "standard");
}

export function transcode(requests: unknown[], spelling: Spelling): Transcoded {
  const transcoder = new Transcoder(spelling);
  for (const request of requests) transcoder.add(request);

  const batch: DecodedBatch = { spans: [], refusals: transcoder.refusals };
  if (transcoder.misspelled) {
    const { key, standard } = transcoder.misspelled;
    batch.warning = `"${key}" was ignored: OTLP/JSON spells it "${standard}" ("belay import" reads both)`;
  }
  return { protobuf: transcoder.finish(), batch };
}
