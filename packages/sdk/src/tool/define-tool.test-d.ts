import { expectTypeOf, it } from "vitest";
import { z } from "zod";
import {
  type AttemptContext,
  createRegistry,
  defineTool,
  empty,
  lastGood,
  partial,
  stale,
  toModelOutput,
} from "../index.ts";

type Price = { id: string; amount: number };
declare function fetchPrices(ids: string[], signal?: AbortSignal): Promise<Price[]>;

const prices = defineTool({
  name: "prices",
  effect: "read",
  input: z.object({ ids: z.array(z.string()), limit: z.number().default(5) }),
  items: {
    wanted: (input) => input.ids,
    keyOf: (price) => price.id,
    narrow: (input, ids) => ({ ...input, ids }),
  },
  strategies: [
    { name: "api", run: ({ ids }, { signal }) => fetchPrices(ids, signal) },
    {
      name: "warehouse",
      run: async ({ ids }) => stale(partial(await fetchPrices(ids)), { asOf: 0 }),
    },
    { name: "none", run: () => empty() },
    lastGood({ scope: "shared" }),
  ],
});

it("infers what the caller passes from the schema's input, and what strategies get from its output", () => {
  expectTypeOf(prices.call)
    .parameter(0)
    .toEqualTypeOf<{ ids: string[]; limit?: number | undefined }>();
  defineTool({
    name: "t",
    effect: "read",
    input: z.object({ limit: z.number().default(5) }),
    run: (input) => expectTypeOf(input).toEqualTypeOf<{ limit: number }>(),
  });
  // @ts-expect-error The ids are strings.
  prices.call({ ids: [1] });
});

it("infers the input from a strategy when there is no schema", async () => {
  const tool = defineTool({
    name: "t",
    effect: "read",
    run: (id: number) => (id > 0 ? { id } : empty()),
  });
  expectTypeOf(tool.call).parameter(0).toEqualTypeOf<number>();
  const result = await tool.call(1);
  if (result.status === "ok") expectTypeOf(result.data).toEqualTypeOf<{ id: number }>();
});

it("infers the output through promises and wrappers, and gives it only once the status is checked", async () => {
  const result = await prices.call({ ids: [] });
  // @ts-expect-error A failed call has no data.
  result.data;
  if (result.status === "ok" || result.status === "partial")
    expectTypeOf(result.data).toEqualTypeOf<Price[]>();
  if (result.status === "failed") expectTypeOf(result.failure.mode).not.toBeNullable();
  if (result.status === "invalid") expectTypeOf(result.problems).toBeArray();
  toModelOutput(result);
});

it("refuses strategies that disagree on the output, and a tool with no effect", () => {
  defineTool({
    name: "t",
    effect: "read",
    strategies: [
      { name: "a", run: () => fetchPrices([]) },
      // @ts-expect-error Not prices.
      { name: "b", run: async () => "text" },
    ],
  });
  // @ts-expect-error The effect is required.
  defineTool({ name: "t", run: () => 1 });
  // @ts-expect-error The scope is a required choice.
  lastGood({});
});

it("infers the input and the context of a cache's scope from its tool", () => {
  const run = (_: object, { context }: AttemptContext<{ tenant: string }>) => context.tenant;
  defineTool({
    name: "t",
    effect: "read",
    input: z.object({ id: z.string() }),
    strategies: [
      { name: "api", run },
      lastGood({
        scope: (input, { context }) => {
          expectTypeOf(input).toEqualTypeOf<{ id: string }>();
          expectTypeOf(context).toEqualTypeOf<{ tenant: string }>();
          return context.tenant;
        },
      }),
    ],
  });
});

it("requires the context that a strategy needs", () => {
  const run = (_: object, { context }: AttemptContext<{ tenant: string }>) => context.tenant;
  const tool = defineTool({ name: "t", effect: "read", run });
  tool.call({}, { context: { tenant: "acme" } });
  // @ts-expect-error No context.
  tool.call({});

  const registry = createRegistry([tool, prices]);
  registry.callJson("t", "{}", { context: { tenant: "acme" } });
  // @ts-expect-error No context.
  registry.callJson("t", "{}");
});
