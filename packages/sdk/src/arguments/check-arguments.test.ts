import { type } from "arktype";
import * as v from "valibot";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { createRegistry, defineTool, toModelOutput, traceAgent } from "../index.ts";
import { chainOf, fails, hangs, tracedSpans, virtualTime } from "../test-support/harness.ts";

const ORDER = z.object({
  customerId: z.string().regex(/^C\d+$/),
  limit: z.int().max(20).default(5),
  lines: z.array(z.object({ sku: z.string() })).optional(),
});

function echoTool(input, settings = {}) {
  const run = vi.fn((value) => value);
  return Object.assign(defineTool({ name: "get_order", effect: "read", input, run, ...settings }), {
    run,
  });
}
const fields = (result) => result.problems.map(({ field }) => field);

describe("a model's text", () => {
  const json = '{"customerId":"C1"}';

  it.each([
    ["plain", json],
    ["fenced", `\`\`\`json\n${json}\n\`\`\``],
    ["fenced on one line", `\`\`\`${json}\`\`\``],
    ["encoded twice", JSON.stringify(json)],
    ["fenced inside a string", JSON.stringify(`\`\`\`\n${json}\n\`\`\``)],
    ["padded", `\ufeff ${json}\r\n`],
  ])("runs the tool when it is %s", async (_, text) => {
    expect((await echoTool(ORDER).callJson(text)).data).toEqual({ customerId: "C1", limit: 5 });
  });

  it.each(["", " \n", '""'])("is an empty object when it is %j", async (text) => {
    expect((await echoTool(z.object({})).callJson(text)).data).toEqual({});
  });

  it("is never completed and run, wherever it is cut off", async () => {
    const tool = echoTool(undefined);
    const whole = '{"note":"a \\"b\\" }","lines":[{"sku":"x"}],"limit":15}';
    for (let length = 1; length < whole.length; length++) {
      const { problems } = await tool.callJson(whole.slice(0, length));
      expect(problems).toEqual([{ field: "", message: expect.stringContaining("cut off") }]);
    }
    expect(tool.run).not.toHaveBeenCalled();
  });

  it.each(["{'customerId': 'C1'}", `${json}${json}`, `Here you go: ${json}`])(
    "is not guessed at when it is %s",
    async (text) => {
      expect((await echoTool(ORDER).callJson(text)).problems[0].message).toContain(
        "not valid JSON",
      );
    },
  );
});

describe("problems", () => {
  it("all come back at once, by field, and nothing runs", async () => {
    const spans = tracedSpans();
    const tool = echoTool(ORDER);
    const result = await tool.callJson(
      '{"customerId":"7","limit":99,"lines":[{"sku":1,"skew":2}],"colour":1}',
    );

    expect(toModelOutput(result).problems).toEqual([
      { field: "lines[0].skew", message: 'Unknown field. Did you mean "sku"?' },
      {
        field: "colour",
        message: "Unknown field. Remove it, or use one of: customerId, limit, lines.",
      },
      { field: "customerId", message: expect.stringContaining("/^C\\d+$/") },
      { field: "limit", message: expect.stringContaining("<=20") },
      { field: "lines[0].sku", message: expect.stringContaining("expected string") },
    ]);
    expect(tool.run).not.toHaveBeenCalled();
    expect(spans.map(({ attributes }) => attributes["belay.outcome"])).toEqual(["invalid"]);
  });

  it.each([
    ["Zod", z.object({ pageSize: z.number().optional() }), undefined],
    ["strict Zod", z.strictObject({ pageSize: z.number().optional() }), undefined],
    [
      "Zod with a date",
      z.object({ pageSize: z.number().optional(), at: z.date().optional() }),
      undefined,
    ],
    ["ArkType", type({ "pageSize?": "number" }), undefined],
    ["Valibot", v.object({ pageSize: v.optional(v.number()) }), { properties: { pageSize: {} } }],
  ])("include a misspelt optional key, once, with %s", async (_, schema, parameters) => {
    expect((await echoTool(schema, { parameters }).callJson('{"page_size":3}')).problems).toEqual([
      { field: "page_size", message: 'Unknown field. Did you mean "pageSize"?' },
    ]);
  });

  it("do not include keys that the schema leaves open", async () => {
    const schema = z.object({
      labels: z.record(z.string(), z.object({ n: z.number() })),
      extra: z.looseObject({ a: z.number() }),
      anything: z.unknown(),
    });
    const text = '{"labels":{"x":{"n":1,"m":2}},"extra":{"a":1,"b":2},"anything":{"c":3}}';
    expect(fields(await echoTool(schema).callJson(text))).toEqual(["labels.x.m"]);
  });

  it("are found through tagged unions and recursion", async () => {
    const node = z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("leaf"), value: z.number() }),
      z.object({ kind: z.literal("group"), children: z.array(z.lazy(() => node)) }),
    ]);
    const text = '{"kind":"group","children":[{"kind":"leaf","value":1,"children":[]}]}';
    expect(fields(await echoTool(node).callJson(text))).toEqual(["children[0].children"]);
  });

  it("are checked for a value from code too, which may have keys to spare", async () => {
    expect(fields(await echoTool(ORDER).call({ customerId: 7 }))).toEqual(["customerId"]);
    expect((await echoTool(ORDER).call({ customerId: "C7", spare: 1 })).status).toBe("ok");
  });
});

describe("an asynchronous schema", () => {
  it("is waited for", async () => {
    const tool = echoTool(z.string().refine(async (id) => id === "known", "No such id."));
    expect((await tool.call("known")).status).toBe("ok");
    expect((await tool.call("other")).problems).toEqual([{ field: "", message: "No such id." }]);
  });

  it("cannot outlast the budget or the caller", async () => {
    const clock = virtualTime();
    const tool = echoTool(z.string().refine(hangs));
    expect(await clock.run(tool.call("x"))).toMatchObject({
      status: "failed",
      failure: { mode: "timeout" },
    });

    const controller = new AbortController();
    const call = tool.call("x", { signal: controller.signal });
    controller.abort();
    await expect(call).rejects.toThrow("aborted");
    expect(clock.pendingTimers).toBe(0);
  });
});

describe("a registry", () => {
  const registry = createRegistry([echoTool(ORDER)]);

  it.each([
    ["getOrder", 'Did you mean "get_order"?'],
    ["functions.get_order", 'Did you mean "get_order"?'],
    ["constructor", "The tools are: get_order, read_more."],
  ])("reports the unknown tool %s", async (name, advice) => {
    expect(toModelOutput(await registry.callJson(name, "{}"))).toMatchObject({
      status: "invalid",
      problems: [{ message: `There is no tool named "${name}". ${advice}` }],
    });
  });

  it("refuses two tools with one name", () => {
    expect(() => createRegistry([echoTool(ORDER), echoTool(ORDER)])).toThrow('named "get_order"');
  });
});

describe("a run ends as needs_input", () => {
  const outcomesAfter = (calls) =>
    traceAgent({ name: "agent" }, async (run) => {
      const outcomes = [];
      for (const call of calls) outcomes.push((await call()).needsInput ? run.outcome : "-");
      return outcomes.join(" ");
    });
  const tool = echoTool(ORDER);
  const bad = () => tool.callJson("{}");
  const good = () => tool.callJson('{"customerId":"C1"}');

  it("after three invalid calls in a row to one tool", async () => {
    const otherBad = () => echoTool(ORDER, { name: "other" }).callJson("{}");
    expect(await outcomesAfter([bad, bad, good, bad, otherBad, bad, bad])).toBe(
      "- - - - - - needs_input",
    );
  });

  it.each([401, 403])("when the last resort is refused with %i, and only then", async (status) => {
    const rescued = () => chainOf([fails(status), () => 1]).call({});
    const refused = () => chainOf([fails(400), fails(status)]).call({});
    expect(await outcomesAfter([rescued, refused])).toBe("- needs_input");
  });

  it("and its span says so", async () => {
    const spans = tracedSpans();
    await outcomesAfter([bad, bad, bad]);
    expect(spans.at(-1).attributes["belay.run.outcome"]).toBe("needs_input");
    expect(spans.at(-2).attributes["belay.model_output"]).toContain("Ask the user");
  });
});

describe("text that would run as something other than what the model wrote", () => {
  const echo = chainOf([(input) => input]);

  it.each(["```", "```json\n"])("is cut off if it is only the opening fence %j", async (text) => {
    expect((await echo.callJson(text)).problems).toEqual([
      { field: "", message: expect.stringContaining("cut off") },
    ]);
  });

  it("is refused if a whole number in it would be rounded", async () => {
    const { problems } = await echo.callJson('{"orderId":12345678901234567891}');
    expect(problems[0].message).toMatch(/12345678901234567891.*string/);
  });

  it("does not include long digits in a string or a fraction, or a safe number", async () => {
    const text = '{"a":"\\" 12345678901234567891","b":0.12345678901234567891,"c":9007199254740991}';
    expect((await echo.callJson(text)).status).toBe("ok");
  });
});

it("says how many problems there are when it cannot list them all", async () => {
  const tool = chainOf([hangs], { input: z.array(z.string()) });
  const output = toModelOutput(await tool.callJson(JSON.stringify(Array(60).fill(1))));
  expect(output.instructions).toContain("the first 50 of 60 problems");
});
