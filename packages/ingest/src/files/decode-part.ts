import { isUtf8 } from "node:buffer";
import { decodeParsed } from "../decode-json.ts";
import { decodeProtobuf } from "../decode-protobuf.ts";
import { MalformedError } from "../errors.ts";
import { parseJson } from "../json/parse-json.ts";
import type { DecodedBatch } from "../spans.ts";
import { findRequests } from "./find-requests.ts";
import type { Fault, Part } from "./part.ts";

export function decodePart(part: Part): DecodedBatch | Fault {
  try {
    if ("protobuf" in part) {
      const decoded = decodeProtobuf(part.protobuf);
      return { ...decoded, warning: part.warning ?? decoded.warning };
    }
    if (!isUtf8(part.json)) return { fault: "it is not text in UTF-8; save it as UTF-8" };
    const { requests, warning } = findRequests(parseJson(part.json.toString()));
    return { ...decodeParsed(requests, "saved"), warning };
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    // The parser counts lines from the start of the part.
    const above = "firstLine" in part && part.firstLine ? part.firstLine - 1 : 0;
    return {
      fault: error.message.replace(/(?<= at line )\d+/, (line) => `${Number(line) + above}`),
    };
  }
}
