import { expect, it } from "vitest";
import { checkInput } from "../../ingest/src/test-support/fuzz/check-input.ts";
import { mutants } from "../../ingest/src/test-support/fuzz/mutate.ts";
import { traceIdOf } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";

/** `npm run fuzz` sets many more. */
const INPUTS = Number(process.env.BELAY_FUZZ_INPUTS ?? 400);
const SEED = Number(process.env.BELAY_FUZZ_SEED ?? 1);
const SPANS_PER_WRITE = 1000;
const ALL_TIME = { from: new Date("2000-01-01"), to: new Date("2200-01-01") };

const test = useTestStore();

it(
  "damaged input is refused as malformed, or is stored and exports to the same",
  async () => {
    const counts = { inputs: 0, accepted: 0, stored: 0 };
    const waiting = [];
    const write = async () => {
      counts.stored += (await test.store.writeSpans(test.project, waiting.splice(0))).stored;
    };

    for (const input of mutants(SEED)) {
      const accepted = await checkInput(input).catch((cause) => {
        throw new Error(`This input, in base64, fails: ${input.toString("base64")}`, { cause });
      });
      if (accepted.length > 0) {
        // Under its own id it would be a duplicate, which the store does not look at.
        const traceId = traceIdOf(++counts.accepted);
        waiting.push(...accepted[0].map((span) => ({ ...span, traceId })));
      }
      if (waiting.length >= SPANS_PER_WRITE) await write();
      if (++counts.inputs === INPUTS) break;
    }
    await write();

    await test.compact();
    const summary = await test.store.getSummary({ project: test.project, ...ALL_TIME });
    expect(summary).toMatchObject({ traces: counts.accepted, spans: counts.stored });
    expect(counts.accepted).toBeGreaterThan(INPUTS / 10);
    if (process.env.BELAY_FUZZ_INPUTS) console.log({ seed: SEED, ...counts });
  },
  60_000 + 100 * INPUTS,
);
