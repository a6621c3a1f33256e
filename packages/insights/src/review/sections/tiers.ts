/** Strategies of one chain that fail together, which points to a dependency that they share. */
import { formatCountOf, formatPercent } from "../../numbers.ts";
import { holm } from "../../statistics/holm.ts";
import { rateOf, type Share } from "../../statistics/share.ts";
import { compareTiers } from "../../statistics/together.ts";
import { callsOf } from "../evidence.ts";
import type { Setting } from "../findings/draft.ts";
import { type Range, slotsOf } from "../periods.ts";
import type { Review } from "../schema.ts";
import type { Facts, ReviewSource, StrategyFacts, Tried } from "../source.ts";

const ALPHA = 0.01;
/** A fallback with fewer failures is not looked into. */
const MIN_FAILURES = 5;
/** The rise in a fallback's failure rate that matters. */
const MIN_RISE = 0.25;
/** With fewer calls on either side, equal rates prove nothing. */
const MIN_CALLS = 20;
/** Bounds the work. Those whose fallbacks failed most come first. */
const MAX_TOOLS = 24;

/** A permanent error or a partial answer may be due to the input, and a cache's miss is no failure. */
const OF_A_DEPENDENCY = ["transient", "timeout", "rate_limited", "unclassified", "circuit_open"];

function downOf({ reached, unserved }: Tried): Share {
  let bad = 0;
  for (const failure of OF_A_DEPENDENCY) bad += unserved[failure] ?? 0;
  return { bad, of: reached };
}

interface Candidate {
  tool: string;
  earlier: StrategyFacts;
  later: StrategyFacts;
}

type Pair = Candidate & ReturnType<typeof compareTiers>;

export async function tiersOf(
  source: ReviewSource,
  { tools }: Facts,
  setting: Setting,
): Promise<Review["tiers"]> {
  const slots = slotsOf(setting.periods.after);
  const suspects = [...tools]
    .map(([tool, { strategies }]) => {
      const failures = Math.max(0, ...strategies.slice(1).map((one) => downOf(one).bad));
      return { tool, strategies, failures };
    })
    .filter(({ failures }) => failures >= MIN_FAILURES)
    .sort((a, b) => b.failures - a.failures)
    .slice(0, MAX_TOOLS);
  const candidates = suspects.flatMap(({ tool, strategies }) => candidatesOf(tool, strategies));
  const pairs = await comparePairs(source, candidates, slots);

  const together = holm(pairs.filter(rises), candidates.length, ALPHA);
  // One line for a fallback is enough.
  const doubtful = pairs
    .filter((pair) => isDoubtful(pair) && !together.some(({ later }) => later === pair.later))
    .filter((pair, index, all) => all.findIndex(({ later }) => later === pair.later) === index);
  return [
    ...together.map((pair) => tellTogether(pair, slots, setting)),
    ...doubtful.map((pair) => tellDoubt(pair, setting)),
  ];
}

function candidatesOf(tool: string, strategies: StrategyFacts[]): Candidate[] {
  return strategies.flatMap((later, tier) =>
    strategies
      .slice(0, downOf(later).bad >= MIN_FAILURES ? tier : 0)
      .filter((earlier) => downOf(earlier).bad > 0)
      .map((earlier) => ({ tool, earlier, later })),
  );
}

/**
 * Leaves out the fallbacks that never failed at the rate that matters, in any slot. Nothing would be
 * said of them, whatever the tiers before them did, and those have the longer histories to read.
 */
async function comparePairs(source: ReviewSource, candidates: Candidate[], slots: Range[]) {
  const histories = new Map<StrategyFacts, Share[]>();
  const seriesOf = (strategy: StrategyFacts) => histories.get(strategy) ?? [];
  async function read(pairs: Candidate[], side: "earlier" | "later") {
    const tools = new Map(pairs.map((pair) => [pair[side], pair.tool]));
    const unread = [...tools].filter(([strategy]) => !histories.has(strategy));
    if (unread.length === 0) return;
    const asked = unread.map(([{ name }, tool]) => ({ tool, name }));
    const rows = await source.tried(asked, slots);
    for (const [index, [strategy]] of unread.entries()) {
      histories.set(strategy, rows[index]?.map(downOf) ?? []);
    }
  }

  await read(candidates, "later");
  const open = candidates.filter(({ later }) =>
    seriesOf(later).some((share) => rateOf(share) >= MIN_RISE),
  );
  await read(open, "earlier");
  return open.map(
    (pair): Pair => ({ ...pair, ...compareTiers(seriesOf(pair.earlier), seriesOf(pair.later)) }),
  );
}

const rises = ({ during, otherwise }: Pair) => rateOf(during) - rateOf(otherwise) >= MIN_RISE;

/** The fallback fails often, and the data shows neither that it follows the other nor that it does not. */
function isDoubtful(pair: Pair): boolean {
  const { during, otherwise, later } = pair;
  if (rises(pair) && during.bad >= MIN_FAILURES) return true;
  return Math.min(during.of, otherwise.of) < MIN_CALLS && rateOf(downOf(later)) >= MIN_RISE;
}

const ofCalls = (share: Share) =>
  `${formatPercent(rateOf(share))} of ${formatCountOf(share.of, "call")}`;

const contrastOf = ({ tool, earlier, later, during, otherwise }: Pair) =>
  `In ${tool}, ${later.name} failed ${ofCalls(during)} while ${earlier.name} was in trouble, against ${ofCalls(otherwise)} otherwise.`;

function tellTogether(pair: Pair, slots: Range[], { periods, clock }: Setting) {
  const worst = pair.spells.reduce((a, b) => (b.bad > a.bad ? b : a));
  const { from = periods.after.from } = slots[worst.start] ?? {};
  const { to = periods.after.to } = slots[worst.end - 1] ?? {};
  const when = `from about ${clock(from)} to ${clock(to)}`;
  const spells =
    pair.spells.length === 1
      ? `That rests on one spell, ${when}.`
      : `The worst of ${pair.spells.length} spells was ${when}.`;
  const advice = sharedBy(pair) === null ? " Look for a dependency that they share." : "";
  return entryOf(pair, "together", `${contrastOf(pair)} ${spells}${advice}`, { from, to });
}

function tellDoubt(pair: Pair, { periods }: Setting) {
  const { tool, earlier, later, during, otherwise } = pair;
  const lacking = during.of < otherwise.of ? "during" : "outside";
  const sentence =
    rises(pair) && otherwise.of >= MIN_CALLS
      ? `${contrastOf(pair)} That may be chance.`
      : `In ${tool}, ${later.name} failed ${ofCalls(downOf(later))}. Too few came ${lacking} a bad spell of ${earlier.name} to tell a shared dependency from a poor fallback.`;
  return entryOf(pair, "cannot_tell", sentence, periods.after);
}

const sharedBy = ({ earlier, later }: Pair) =>
  earlier.dependsOn === later.dependsOn ? (later.dependsOn ?? null) : null;

type Entry = Review["tiers"][number];

function entryOf(pair: Pair, verdict: Entry["verdict"], sentence: string, range: Range): Entry {
  const { tool, earlier, later, during, otherwise, p } = pair;
  const dependsOn = sharedBy(pair);
  const declared = dependsOn === null ? "" : ` The policy says that both depend on ${dependsOn}.`;
  return {
    tool,
    earlier: earlier.name,
    later: later.name,
    verdict,
    dependsOn,
    sentence: sentence + declared,
    during: { calls: during.of, failed: during.bad },
    otherwise: { calls: otherwise.of, failed: otherwise.bad },
    pValue: p,
    evidence: callsOf(tool, range, { strategy: later.name, stage: "reached" }),
  };
}
