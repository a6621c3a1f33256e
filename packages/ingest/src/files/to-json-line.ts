import { WireReader } from "../protobuf/wire-reader.ts";
import { type Field, type Message, REQUEST } from "../schema.ts";

/** A protobuf request as one line of OTLP/JSON, like those of the Collector's file exporter. */
export function toJsonLine(request: Uint8Array): string {
  return `${JSON.stringify(readMessage(new WireReader(request), REQUEST))}\n`;
}

function readMessage(reader: WireReader, message: Message): Record<string, unknown> {
  const object: Record<string, unknown> = {};
  for (let at = reader.pos, limit = reader.end; at < limit; ) {
    const field = reader.open(message, at, limit);
    at = reader.end;
    if (!field) continue;
    const value = field.message ? readMessage(reader, field.message) : readScalar(reader, field);
    const list = object[field.name];
    if (Array.isArray(list)) list.push(value);
    else object[field.name] = field.repeated ? [value] : value;
  }
  return object;
}

function readScalar(reader: WireReader, { type }: Field): string | number | boolean {
  switch (type) {
    case "id":
      return reader.hex();
    case "bytes":
      return reader.buffer.toString("base64", reader.pos, reader.end);
    case "bool":
      return reader.readBoolean();
    case "enum":
    case "uint32":
      return reader.readVarint() >>> 0;
    case "fixed32":
      return reader.readFixed32();
    case "int64":
      return String(reader.int64());
    case "time":
      return String(reader.uint64());
    case "double": {
      const number = reader.readDouble();
      return Number.isFinite(number) ? number : String(number);
    }
    default:
      return reader.text();
  }
}
