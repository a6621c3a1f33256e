import assert from "node:assert/strict";
import { readContent } from "../../content/index.ts";
import { readFile } from "../../files/test-support/read-file.ts";
import {
  decodeJson,
  decodeProtobuf,
  encodeRequest,
  type IncomingSpan,
  MalformedError,
  toJsonLine,
  viewSpans,
} from "../../index.ts";

/** Far more than any input of a few kilobytes needs, even while the code is still cold. */
const MAX_CPU_MS = 2000;

const PARSERS = [
  (input) => decodeProtobuf(input).spans,
  (input) => decodeJson(input).spans,
  async (input) => (await readFile(input, 1 + (input.length % 7) * 700)).batches.flat(),
];

/** Gives the input to every parser, and returns what each accepted. Throws if one misbehaves. */
export async function checkInput(input: Buffer): Promise<IncomingSpan[][]> {
  const before = process.cpuUsage();
  const accepted = [];
  for (const parse of PARSERS) {
    let spans = [];
    try {
      spans = await parse(input);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
    }
    if (spans.length === 0) continue;
    await checkAccepted(spans);
    accepted.push(spans);
  }
  assert.ok(process.cpuUsage(before).user / 1000 < MAX_CPU_MS, "it took too long");
  return accepted;
}

async function checkAccepted(spans: IncomingSpan[]) {
  for (const { fact, preview } of spans) {
    checkStorable([fact, preview("request"), preview("response")]);
  }
  const exported = encodeRequest(spans);
  const views = viewSpans(exported);
  assert.deepEqual(sorted(views.map(({ fact }) => fact)), sorted(spans.map(({ fact }) => fact)));
  for (const view of views) readContent(view);

  for (const file of [Buffer.from(exported), toJsonLine(exported)]) {
    const again = await readFile(file);
    assert.deepEqual(again.problems, []);
    assert.deepEqual(sorted(again.spans), sorted(views));
  }
}

const sorted = (items: unknown[]) => items.map((item) => JSON.stringify(item)).sort();

function checkStorable(value: unknown) {
  if (typeof value === "string") assert.doesNotMatch(value, /[\0\p{Surrogate}]/u);
  else if (typeof value === "number") assert.ok(Number.isFinite(value) && value >= 0);
  else for (const item of Object.values(value ?? {})) checkStorable(item);
}
