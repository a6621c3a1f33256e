import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const DAY_MS = 86_400_000;

/** Lets the work that a database carries on with at its start come to an end. */
export async function settle({ store, ask }) {
  await store.enforceRetention();
  for (;;) {
    const { rebuild } = await ask("GET", "rebuild?project=archive");
    if (rebuild.failure) throw new Error(rebuild.failure);
    if (rebuild.state === "done") return;
    await sleep(20);
  }
}

/** The project's spans as OTLP JSON, a request on each line. */
export async function exportOf({ request }) {
  return (await request("GET", "export")).text();
}

/** The same for the same spans, however they are grouped or ordered. */
export function digestOf(lines) {
  const spans = lines
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).resourceSpans)
    .flatMap(({ resource, scopeSpans }) =>
      scopeSpans.flatMap(({ scope, spans }) => spans.map((span) => ({ resource, scope, span }))),
    );
  const texts = spans.map((span) => JSON.stringify(span, withSortedKeys)).sort();
  return { spans: spans.length, sha256: hash("sha256", texts.join("\n")) };
}

function withSortedKeys(_key, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** What would be sent next, and with which secret, once the wait for a retry is over. */
export async function nextDeliveries({ store }) {
  const nowMs = Date.now() + 2 * DAY_MS;
  const deliveries = await store.claimDeliveries({ nowMs, untilMs: nowMs });
  return deliveries
    .map(({ id, attempts, message, destination }) => ({ id, attempts, message, destination }))
    .sort((a, b) => a.id.localeCompare(b.id));
}
