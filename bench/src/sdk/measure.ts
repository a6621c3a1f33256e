/** Times one contender on one workload, in a process of its own so that none pays for another's hooks. */
import assert from "node:assert/strict";
import { CONTENT, TRACED, UNTRACED } from "./contenders.ts";
import { INPUT, WORKLOADS } from "./workload.ts";

/** Few enough for the queue of the stock span processor, which drops what does not fit. */
const CALLS_A_ROUND = 500;

const [name = "", workload = "", url = ""] = process.argv.slice(2);
const fails = workload === "fails";
const setup = { ...UNTRACED, ...TRACED, ...CONTENT }[name];
assert(setup && WORKLOADS[workload], `There is no "${name}", or no workload "${workload}".`);
const { call, flush } = await setup(WORKLOADS[workload], url);

let calls = 0;
async function cpuMicrosPerCall(rounds: number): Promise<number> {
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    for (let index = 0; index < CALLS_A_ROUND; index++) {
      if ((await call(INPUT))?.source !== (fails ? "fallback" : "primary"))
        assert.fail("Wrong answer.");
    }
    calls += CALLS_A_ROUND;
    if (flush) assert.equal(await flush(), calls * (fails ? 3 : 2), "Spans were lost.");
    else await new Promise(setImmediate);
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (rounds * CALLS_A_ROUND);
}

const rounds = flush ? (workload.endsWith("KB") ? 12 : 40) : 200;
await cpuMicrosPerCall(flush ? 0.75 * rounds : rounds / 2);
console.log(await cpuMicrosPerCall(rounds));
process.exit();
