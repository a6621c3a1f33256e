import { eachSpanView } from "@belay/ingest";
import { chunkRequest } from "../formats/chunk.ts";
import { readChunks } from "../queries/read-chunks.ts";
import type { SpanView } from "../views.ts";
import type { Scope } from "./scope.ts";
import type { SpanFilters } from "./views.ts";

/** What a sieve that searches spans reads at once. */
export const ROWS_PER_SEARCH = 200;

type SpanIds = Pick<SpanView, "spanId" | "parentSpanId">;

interface SpanTest {
  /** A quick look at a chunk's bytes. If it says no, the chunk is not decoded. */
  mayPass(request: Buffer): boolean;
  passes(span: SpanView): boolean;
}

/** Looks for an attribute or a piece of payload, and reads each trace once. */
export class SpanSearch {
  readonly #scope: Scope;
  readonly #tests: SpanTest[];
  /** For each trace and each test, the spans that passed. */
  readonly #found = new Map<string, SpanIds[][]>();

  /** Undefined if the filters ask for no search. */
  static for(scope: Scope, { attribute, payload }: SpanFilters): SpanSearch | undefined {
    const tests = [attribute && hasAttribute(attribute), payload && hasText(payload)];
    const wanted = tests.filter((test) => typeof test === "object");
    return wanted.length > 0 ? new SpanSearch(scope, wanted) : undefined;
  }

  private constructor(scope: Scope, tests: SpanTest[]) {
    this.#scope = scope;
    this.#tests = tests;
  }

  async read(traceIds: string[]): Promise<void> {
    const unread = [...new Set(traceIds)].filter((traceId) => !this.#found.has(traceId));
    for (const traceId of unread)
      this.#found.set(
        traceId,
        this.#tests.map(() => []),
      );
    for await (const chunk of readChunks(this.#scope, unread)) {
      const { buffer, byteOffset, length } = chunkRequest(chunk);
      const request = Buffer.from(buffer, byteOffset, length);
      if (!this.#tests.some((test) => test.mayPass(request))) continue;
      const found = this.#found.get(chunk.traceId);
      for (const { view } of eachSpanView(request)) {
        const { spanId, parentSpanId } = view;
        for (const [index, test] of this.#tests.entries()) {
          if (test.passes(view)) found?.[index]?.push({ spanId, parentSpanId });
        }
      }
    }
  }

  /** Of a trace that has been read: anywhere in it, or in one span and its children. */
  matches(traceId: string, spanId?: string): boolean {
    const isWithin = (span: SpanIds) =>
      spanId === undefined || span.spanId === spanId || span.parentSpanId === spanId;
    return this.#found.get(traceId)?.every((spans) => spans.some(isWithin)) ?? false;
  }
}

const attributeSets = (span: SpanView) => [
  span.attributes,
  span.resource,
  ...span.events.map((event) => event.attributes),
];

const textOf = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

function hasAttribute(filter: string): SpanTest {
  const [name = "", ...rest] = filter.split("=");
  const key = name.trim();
  const wanted = rest.length > 0 ? rest.join("=").trim() : undefined;
  // Numbers, flags and lists are not stored as they are written.
  const isLiteral = wanted !== undefined && !/^(-?[\d.e+-]+$|true$|false$|[[{])/.test(wanted);
  const isWanted = (value: unknown): boolean =>
    wanted === undefined ||
    textOf(value) === wanted ||
    (Array.isArray(value) && value.some(isWanted));
  return {
    mayPass: (request) => request.includes(key) && (!isLiteral || request.includes(wanted)),
    passes: (span) =>
      attributeSets(span).some((set) => Object.hasOwn(set, key) && isWanted(set[key])),
  };
}

/** Payloads are mostly JSON, in which some writers escape quotes and all that is not ASCII. */
function readable(text: string): string {
  return text
    .replace(
      /\\{1,3}(?:u([0-9a-fA-F]{4})|(["/]))/g,
      (_, code, mark) => mark ?? String.fromCharCode(Number.parseInt(code, 16)),
    )
    .toLowerCase();
}

function hasText(text: string): SpanTest {
  const wanted = readable(text);
  const has = (value: unknown) => readable(textOf(value)).includes(wanted);
  return {
    mayPass: (request) => has(request.toString()),
    passes: (span) =>
      has(span.name) ||
      has(span.status.message) ||
      attributeSets(span).some((set) => Object.values(set).some(has)),
  };
}
