/** What sets the bad calls apart. */

import { formatDuration, formatPercent } from "../../numbers.ts";
import { minus, plus, rateOf, separation, totalOf } from "../../statistics/share.ts";
import type { Measure } from "../changes/measures.ts";
import type { Range } from "../periods.ts";
import type { Cause } from "../schema.ts";
import type { Link, ReviewSource, Subject } from "../source.ts";
import type { Sums } from "../sums.ts";
import { nameOfTrouble } from "../wording.ts";

export const NO_CAUSE: Cause = { strategy: null, failure: null, release: null, toolVersion: null };

/** A label must tell good from bad nearly as well as the time does. */
const MIN_FIT = 0.8;
/** A cause must account for this much of the change. */
const MIN_PART = 0.5;
const MIN_BASELINE = 30;

export interface Contrast {
  subject: Subject;
  measure: Measure;
  /** 1 if `changed` is the worse, and -1 if it is the better. */
  sign: number;
  usual: Range[];
  changed: Range[];
}

export async function findCause(source: ReviewSource, contrast: Contrast) {
  const { subject, measure, sign, usual, changed } = contrast;
  const ranges = [...usual, ...changed].sort((a, b) => a.from - b.from);
  const { releases, versions, chains } = await source.breakdown(subject, ranges);
  const split = <Item>(row: Item[]): Sides<Item[]> => ({
    usual: row.filter((_, index) => !isChanged[index]),
    changed: row.filter((_, index) => isChanged[index]),
  });
  const isChanged = ranges.map((range) => changed.includes(range));
  const sides = (labels: Map<string, Sums[]>) =>
    [...labels].map(([label, row]) => ({ label, ...split(row) }));

  const [release, toolVersion] = [releases, versions].map((labels) =>
    blameLabel(sides(labels), measure, sign),
  );
  const link = blameLink(split(chains), sides(releases), contrast);
  const labels = [release && `release ${release}`, toolVersion && `tool version ${toolVersion}`];
  const named = labels.filter(Boolean).join(" and ");
  return {
    cause: {
      strategy: link?.strategy ?? null,
      failure: link?.failure ?? null,
      release: release ?? null,
      toolVersion: toolVersion ?? null,
    },
    sentences: [...(named ? [`It came with ${named}.`] : []), ...(link ? [link.sentence] : [])],
  };
}

interface Sides<Item> {
  usual: Item;
  changed: Item;
}
type Labelled = Sides<Sums[]> & { label: string };

function sharesOf(labels: Labelled[], { shareOf }: Measure) {
  const each = labels.map(({ label, usual, changed }) => ({
    label,
    usual: totalOf(usual.map(shareOf)),
    changed: totalOf(changed.map(shareOf)),
  }));
  const usual = totalOf(each.map((one) => one.usual));
  return { each, usual, changed: totalOf(each.map((one) => one.changed)) };
}

function blameLabel(labels: Labelled[], measure: Measure, sign: number): string | undefined {
  const { each, usual, changed } = sharesOf(labels, measure);
  const excess = changed.bad - rateOf(usual) * changed.of;
  return each.find((one) => {
    const own = plus(one.usual, one.changed);
    const others = minus(plus(usual, changed), own);
    // A version that always did badly is not why things changed, unless it is new.
    const isNew = one.usual.of < Math.max(MIN_BASELINE, one.changed.of / 4);
    const ownExcess = one.changed.bad - rateOf(isNew ? usual : one.usual) * one.changed.of;
    return (
      one.label !== "" &&
      ownExcess / excess >= MIN_PART &&
      sign * (rateOf(own) - rateOf(others)) > 0 &&
      separation(own, others) >= MIN_FIT * separation(usual, changed)
    );
  })?.label;
}

function blameLink(chains: Sides<Link[][]>, labels: Labelled[], contrast: Contrast) {
  const { subject, measure, sign } = contrast;
  const isTool = subject.kind === "tool";
  if (!isTool && measure.metric === "success_rate") return undefined;
  const shares = sharesOf(labels, measure);
  const step = Math.abs(rateOf(shares.changed) - rateOf(shares.usual));
  const sumOf = (side: keyof Sides<Sums>, name: string, read: (link: Link) => number) =>
    chains[side].flat().reduce((sum, link) => sum + (link.name === name ? read(link) : 0), 0);
  const callsOf = (side: keyof Sides<Sums>) =>
    labels.flatMap((one) => one[side]).reduce((sum, { chances }) => sum + chances, 0);
  const perCall = (name: string, read: (link: Link) => number) => {
    const usual = sumOf("usual", name, read) / callsOf("usual");
    const changed = sumOf("changed", name, read) / callsOf("changed");
    return { name, usual, changed, step: sign * (changed - usual) };
  };
  const links = (sign > 0 ? chains.changed : chains.usual).flat();

  // The earliest in the chain, since its trouble is what sends calls on to the others.
  for (const { name, troubles } of links) {
    const moves = Object.keys(troubles)
      .map((failure) => ({ failure, ...perCall(name, (link) => link.troubles[failure] ?? 0) }))
      .sort((a, b) => b.step - a.step);
    const together = moves.reduce((sum, move) => sum + move.step, 0);
    if (!(together >= MIN_PART * step)) continue;
    // An open breaker is an effect. What opened it is the cause.
    const move = moves.find((one) => one.failure !== "circuit_open" && one.step > 0) ?? moves[0];
    if (!move) continue;
    const calls = isTool ? "calls" : "model calls";
    return {
      strategy: name,
      failure: move.failure,
      sentence: `${name} met ${nameOfTrouble(move.failure)} in ${formatPercent(Math.min(move.changed, 1))} of ${calls}, against ${formatPercent(move.usual)} otherwise.`,
    };
  }
  if (measure.metric !== "latency") return undefined;
  const [slowest] = links
    .map(({ name }) => perCall(name, ({ totalMs }) => totalMs))
    .sort((a, b) => b.step - a.step);
  if (!slowest || !(slowest.step > 0)) return undefined;
  return {
    strategy: slowest.name,
    failure: null,
    sentence: `${slowest.name} took ${formatDuration(slowest.changed)} of the mean call, against ${formatDuration(slowest.usual)} otherwise.`,
  };
}
