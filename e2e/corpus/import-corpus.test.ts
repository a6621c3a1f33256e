/** Real exports of other instrumentations. They are not ours to ship, so BELAY_CORPUS names them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { runBelay, startBelay } from "../test-support/belay-process.ts";

const corpus = process.env.BELAY_CORPUS;
const folder = join(corpus ?? "", "traces");
const samples = corpus ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")) : [];

describe.skipIf(!corpus)("belay import", () => {
  let belay;
  beforeAll(async () => {
    belay = await startBelay();
  });
  afterAll(() => belay.stop());

  const importInto = (project, files) =>
    runBelay(["import", ...files.map((file) => join(folder, file)), "--project", project], {
      BELAY_URL: belay.url,
    });

  async function figuresOf(project) {
    const read = async (path) =>
      (await fetch(`${belay.url}/api/v1/${path}?project=${project}`)).json();
    const [summary, { tools }, { traces }] = await Promise.all(
      ["summary", "tools", "traces"].map(read),
    );
    const details = await Promise.all(traces.map(({ traceId }) => read(`traces/${traceId}`)));
    return { summary, tools, traces, spans: details.flatMap(({ spans }) => spans) };
  }

  it.each(samples)("gives the figures of $file, once", async ({ file, expected, tools }) => {
    expect(await importInto(file, [file])).toMatchObject({ code: 0, stderr: "" });
    const figures = await figuresOf(file);
    expect(figures.summary).toMatchObject(expected);
    expect(Object.fromEntries(figures.tools.map(({ name, calls }) => [name, calls]))).toEqual(
      tools,
    );
    expect(figures.spans).toHaveLength(expected.spans);

    const again = await importInto(file, [file]);
    expect(again.stdout).toContain(`0 spans stored, ${expected.spans} already there`);
    expect(await figuresOf(file)).toEqual(figures);
  });

  it("links to a list of all the traces, with previews in plain text", async () => {
    const files = samples.map(({ file }) => file);
    const link = new URL(/Open (\S+)/.exec((await importInto("all", files)).stdout)[1]);
    const { traces } = await (await fetch(`${belay.url}/api/v1/traces${link.search}`)).json();
    expect(traces).toHaveLength(samples.reduce((sum, { expected }) => sum + expected.traces, 0));
    for (const { request } of traces.filter(({ modelCalls }) => modelCalls > 0)) {
      expect(request).toMatch(/^[^[{]/);
    }
  });
});
