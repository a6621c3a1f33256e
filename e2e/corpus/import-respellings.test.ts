/** Each real export, saved again in every way that tools and people save traces. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readContent } from "../../packages/ingest/src/content/index.ts";
import { readFile } from "../../packages/ingest/src/files/test-support/read-file.ts";
import {
  EXACT_RESPELLINGS,
  JAEGER_RESPELLINGS,
} from "../../packages/ingest/src/files/test-support/respellings.ts";
import { toJsonLine } from "../../packages/ingest/src/files/to-json-line.ts";
import { startTestServer } from "../../packages/server/src/test-support/test-server.ts";

const corpus = process.env.BELAY_CORPUS;
const folder = join(corpus ?? "", "traces");
const samples = corpus ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")) : [];

const isModel = ({ fact }) => fact.role === "model";

describe.skipIf(!corpus)("the corpus", () => {
  let server;
  let projects = 0;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server.stop());

  /** Imports a file into a new project. */
  async function upload(body) {
    const project = `project-${++projects}`;
    const url = `${server.url}/api/v1/import?project=${project}`;
    const report = await (await fetch(url, { method: "POST", body })).json();
    expect(report).toMatchObject({ problems: [], warnings: [] });
    const read = (path) => server.read(`${path}?project=${project}`);
    const [summary, { tools }, { traces }] = await Promise.all(
      ["summary", "tools", "traces"].map(read),
    );
    const details = await Promise.all(traces.map(({ traceId }) => read(`traces/${traceId}`)));
    return { project, figures: { summary, tools, details } };
  }

  describe.each(samples)("$file", ({ file, expected }) => {
    let original;
    let clean;
    beforeAll(async () => {
      const bytes = readFileSync(join(folder, file));
      original = await upload(bytes);
      clean = JSON.parse(toJsonLine((await readFile(bytes)).request));
      expect(original.figures.summary).toMatchObject(expected);
    });

    it.each(Object.entries(EXACT_RESPELLINGS))("is the same as %s", async (_, save) => {
      expect((await upload(save(clean))).figures).toEqual(original.figures);
    });

    it.each(Object.entries(JAEGER_RESPELLINGS))("counts the same as %s", async (_, save) => {
      const countsOf = ({ figures: { summary, tools, details } }) => ({
        summary,
        tools: tools.map(({ name, outcomes }) => ({ name, outcomes })),
        traces: details.map(({ spans, durationMs, ...trace }) => trace),
        parents: Object.fromEntries(details[0].spans.map((one) => [one.spanId, one.parentSpanId])),
      });
      expect(countsOf(await upload(save(clean)))).toEqual(countsOf(original));
    });

    it("has readable messages in each model span that recorded any", () => {
      const { spans } = original.figures.details[0];
      for (const { input, output, keys } of spans.filter(isModel).map(readContent)) {
        if (input.length + keys.length === 0) continue;
        expect(input.map(({ role }) => role)).toContain("user");
        expect(output).not.toEqual([]);
        for (const { text } of output) expect(text).not.toMatch(/^[[{]/);
      }
    });

    it.each(["jsonl", "protobuf"])("is the same when exported as %s", async (format) => {
      const url = `${server.url}/api/v1/export?project=${original.project}&format=${format}`;
      const exported = Buffer.from(await (await fetch(url)).arrayBuffer());
      expect((await upload(exported)).figures).toEqual(original.figures);
    });
  });
});
