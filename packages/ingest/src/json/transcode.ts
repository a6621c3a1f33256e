import { PbfWriter } from "pbf";
import { InvalidValueError, MalformedError } from "../errors.ts";
import { isRecord } from "../is-record.ts";
import { checkDepth } from "../limits.ts";
import { addRefusal } from "../refusals.ts";
import { ANY_VALUE, type Field, type Message, REQUEST, SPAN } from "../schema.ts";
import type { Refusal } from "../spans.ts";
import { jsonKeysOf } from "./json-keys.ts";
import { invalid, writeScalar } from "./write-scalar.ts";

/** "standard" is OTLP/JSON to the letter; "saved" also takes the spellings found in files. */
export type Spelling = "standard" | "saved";

/** Turns parsed OTLP/JSON into protobuf, so that one scanner serves both encodings. */
export class Transcoder {
  readonly refusals: Refusal[] = [];
  /** A key that was ignored although it is another spelling of a field. */
  misspelled: { key: string; standard: string } | undefined;
  readonly #writer = new PbfWriter();
  readonly #spelling: Spelling;

  constructor(spelling: Spelling) {
    this.#spelling = spelling;
  }

  /** Requests that are added one after another merge into one. */
  add(request: unknown): void {
    if (!isRecord(request)) {
      throw new MalformedError('a request must be a JSON object with "resourceSpans"');
    }
    this.#writeFields(REQUEST, request, 0);
  }

  finish(): Uint8Array {
    return this.#writer.finish();
  }

  #writeFields(message: Message, object: Record<string, unknown>, depth: number): void {
    checkDepth(depth);
    const fields = jsonKeysOf(message);
    for (const key in object) {
      const field = fields.get(key);
      const value = object[key];
      if (!field || value === null) continue;
      if (key !== field.name && this.#spelling === "standard") {
        this.misspelled ??= { key, standard: field.name };
      } else if (!field.repeated) {
        this.#writeField(field, value, depth);
      } else if (!Array.isArray(value)) {
        throw invalid(field, "a list");
      } else if (field.message === SPAN) {
        for (const span of value) this.#writeSpan(field, span);
      } else {
        for (const item of value) this.#writeField(field, item, depth);
      }
    }
  }

  #writeField(field: Field, value: unknown, depth: number): void {
    const { message } = field;
    if (!message) {
      writeScalar(this.#writer, field, value, this.#spelling === "saved");
      return;
    }
    if (!isRecord(value)) throw invalid(field, field.repeated ? "a list of objects" : "an object");
    if (message === ANY_VALUE && this.#spelling === "saved") checkTyped(value);
    const writeFields = (object: typeof value) => this.#writeFields(message, object, depth + 1);
    this.#writer.writeMessage(field.number, writeFields, value);
  }

  #writeSpan(field: Field, span: unknown): void {
    const start = this.#writer.pos;
    try {
      // Depth counts from the span, as it does in protobuf.
      this.#writeField(field, span, -1);
    } catch (error) {
      if (!(error instanceof InvalidValueError)) throw error;
      this.#writer.pos = start;
      addRefusal(this.refusals, { reason: error.message, spans: 1 });
    }
  }
}

/** Go's `encoding/json` and others spell a value in their own way, and it would read as empty. */
function checkTyped(value: Record<string, unknown>): void {
  const keys = Object.keys(value);
  if (keys.length > 0 && !keys.some((key) => jsonKeysOf(ANY_VALUE).has(key))) {
    throw new InvalidValueError('a value is under none of OTLP\'s keys, such as "stringValue"');
  }
}
