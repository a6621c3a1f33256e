import { Attr, FAILURE_MODES, OUTCOMES } from "@belay/sdk/conventions";
import fc from "fast-check";
import { attempt, call, DAY, foreignCall, messages, model, run, spansOf, step } from "./spans.ts";

const maybe = <Value>(...values: Value[]) => fc.constantFrom(undefined, ...values);
const tool = fc.constantFrom("search", "search", "pay");
const tokens = fc.constantFrom(0, 0, 7, 1200);
const callId = maybe("call-1", "call-2");
const text = maybe("one", "two", "three");

const attributes = fc.oneof(
  fc.constant({}),
  fc.integer({ min: 1, max: 3 }).map(step),
  fc
    .tuple(fc.constantFrom("buyer", "planner"), text, text, text)
    .map(([agent, asked, said, session]) =>
      run(agent, { ...messages(asked, said), [Attr.sessionId]: session }),
    ),
  {
    weight: 3,
    arbitrary: fc
      .tuple(tokens, tokens, text)
      .map(([input, output, said]) => model(input, output, messages(said, said))),
  },
  {
    weight: 3,
    arbitrary: fc.tuple(tool, callId).map(([n, id]) => foreignCall(n, { [Attr.toolCallId]: id })),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(
        tool,
        fc.constantFrom(...OUTCOMES),
        fc.record({
          [Attr.toolCallId]: callId,
          [Attr.agentName]: maybe("clerk"),
          [Attr.toolVersion]: maybe("2"),
          [Attr.completeness]: maybe(0, 1 / 3, 0.9, 1),
          [Attr.fallbackActivated]: fc.boolean(),
          [Attr.fallbackServed]: fc.boolean(),
          [Attr.stale]: fc.boolean(),
          [Attr.servingFallbacks]: maybe(["cache"], ["api", "cache"]),
          [Attr.servedBy]: maybe("api", "cache"),
        }),
      )
      .map((parts) => call(...parts)),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(maybe("search", "pay"), fc.constantFrom("api", "cache"), maybe(...FAILURE_MODES))
      .map((parts) => attempt(...parts)),
  },
);

const spec = fc.record({
  attributes,
  /** How many spans back its parent is. Below 1, the parent is missing or may close a cycle. */
  back: maybe(1, 1, 1, 1, 1, 2, 2, 3, 5, 0, -2),
  at: fc.oneof(fc.nat(3 * DAY), fc.constantFrom(DAY - 1, DAY)),
  ms: fc.oneof(
    fc.nat(5_000_000).map((us) => us / 1000),
    fc.constantFrom(0, 0.000_3, DAY),
  ),
  error: maybe(undefined, undefined, "HTTP 503 after 120 ms"),
  release: fc.constantFrom("1.0", "1.1"),
});

/** A few traces of any shape, sensible or not. */
export const arbitrarySpans = fc
  .array(fc.array(spec, { minLength: 1, maxLength: 30, size: "max" }), {
    minLength: 1,
    maxLength: 3,
  })
  .map((traces) =>
    spansOf(
      ...traces.flatMap((specs, trace) =>
        specs.map(({ back, ...rest }, index) => ({
          ...rest,
          trace: trace + 1,
          id: 10 + index,
          parent: back === undefined ? undefined : 10 + index - back,
        })),
      ),
    ),
  );
