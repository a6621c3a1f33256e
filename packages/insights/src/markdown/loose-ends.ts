/** What is new, unresolved or wasted. */

import { formatCount, formatCountOf, formatDuration } from "../numbers.ts";
import type { Review } from "../review/schema.ts";
import { paragraph, section, table } from "./nodes.ts";
import type { Writer } from "./writer.ts";

const MAX_ARGUMENT_CHARS = 300;
const money = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 });

export function newErrors(review: Review, { count, clock }: Writer) {
  const rows = review.newErrors.map((error) => [
    error.tool,
    error.message,
    count(error),
    clock(error.firstSeenAt),
  ]);
  return section("New errors", table(["Tool", "Error", "Calls", "First seen"], rows));
}

export function handoffs({ handoffs }: Review, { cite, count, clock }: Writer) {
  const { unresolved, byAge, queues, unknownWrites, unknownWriteCount } = handoffs;
  if (unresolved.count === 0) return section("Open handoffs");
  const ages = byAge.map(({ label, count }) => `${label}: ${formatCount(count)}.`).join(" ");
  const shown = unknownWrites.length < unknownWriteCount ? " These are the oldest." : "";
  return section(
    "Open handoffs",
    [paragraph([count(unresolved), ` unresolved. ${ages}`])],
    table(
      ["Queue", "Unresolved", "Oldest"],
      queues.map((queue) => [queue.queue, count(queue), clock(queue.oldestAt)]),
    ),
    [paragraph(`${formatCountOf(unknownWriteCount, "write")} with an unknown outcome.${shown}`)],
    table(
      ["Write", "Arguments", "State", "Made"],
      unknownWrites.map((write) => [
        cite(write.tool, write.evidence),
        clipped(write.arguments),
        write.claimedBy === null ? write.state : `${write.state} by ${write.claimedBy}`,
        clock(write.createdAt),
      ]),
    ),
  );
}

function clipped(text: string): string {
  const characters = [...text];
  if (characters.length <= MAX_ARGUMENT_CHARS) return text;
  return `${characters.slice(0, MAX_ARGUMENT_CHARS).join("")}…`;
}

export function budgets({ budgets }: Review, { count }: Writer) {
  return section(
    "Budgets spent",
    table(
      ["Agent", "Runs out of budget"],
      budgets.runs.map((runs) => [runs.agent, count(runs)]),
    ),
    table(
      ["Tool", "Strategy", "Calls with no time left for it"],
      budgets.skips.map((skips) => [skips.tool, skips.strategy, count(skips)]),
    ),
  );
}

export function retries({ retries }: Review, { count }: Writer) {
  return section(
    "Lost to retries",
    table(
      ["Tool", "Failed attempts", "Time lost"],
      retries.tools.map((tool) => [tool.tool, count(tool), formatDuration(tool.lostMs)]),
    ),
    table(
      ["Agent", "Failed model attempts", "Time lost", "Invalid calls", "Tokens lost, estimated"],
      retries.agents.map((agent) => [
        agent.agent,
        count(agent),
        formatDuration(agent.lostMs),
        formatCount(agent.invalidCalls),
        formatCount(agent.estimatedTokens),
      ]),
    ),
  );
}

export function paidFallbacks(review: Review, { count }: Writer) {
  const rows = review.paidFallbacks.map((paid) => [
    paid.tool,
    paid.strategy,
    count(paid),
    `${money.format(paid.costBefore)} → ${money.format(paid.cost)}`,
  ]);
  return section("Paid fallbacks", table(["Tool", "Strategy", "Attempts", "Cost"], rows));
}
