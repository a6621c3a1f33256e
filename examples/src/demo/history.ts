import { drain, type RunResult } from "@belay/sdk";
import { useVirtualClock } from "@belay/sdk/testing";
import { createPayablesAgent } from "../payables/agent.ts";
import { overbilledInvoice } from "../payables/invoices.ts";
import type { Asker } from "../support/example.ts";
import { Deployment } from "./deployment.ts";
import { maybeGiveFeedback } from "./feedback.ts";
import { workInbox } from "./inbox.ts";
import { INCIDENTS, type Incident } from "./incidents.ts";
import type { DemoServer } from "./post.ts";
import { DAY_MS, releaseOn, setModelConditions } from "./story.ts";
import { chooseAudience, createAudiences, gapToNextSessionMs } from "./traffic.ts";

export interface Period {
  server: DemoServer;
  /** Day 0 of the story. */
  originMs: number;
  fromMs: number;
  toMs: number;
}

export interface Totals {
  traces: number;
  spans: number;
}

const RUNS_BETWEEN_FLUSHES = 400;
/** Longer than any run, so that none ends in the future. */
const LAST_START_BEFORE_END_MS = 60_000;
const RETRY_WORKER_DELAY_MS = 2000;

/** Runs the examples through a period of virtual time, and traces them to the server. */
export async function playHistory(
  { server, originMs, fromMs, toMs }: Period,
  onProgress: (share: number) => void,
): Promise<Totals> {
  const clock = useVirtualClock({ start: fromMs, seed: Math.round(fromMs - originMs) + 1 });
  const { random } = clock;
  const world = { now: () => clock.now(), random };
  // The bad release ships version 2 of the price tool.
  const audiences = { "2.3.0": createAudiences(world, 1), "2.4.0": createAudiences(world, 2) };
  const deployment = new Deployment(server);
  const today = () => (clock.now() - originMs) / DAY_MS;
  const incidents = INCIDENTS.filter(({ day }) => day >= today());
  let traces = 0;

  const newAsker = (): Asker => ({
    sessionId: `session-${Math.floor(clock.now()).toString(36)}`,
    userId: `user-${1 + Math.floor(random() * 60)}`,
  });

  async function play(ask: () => Promise<RunResult>): Promise<RunResult> {
    await deployment.moveTo(releaseOn(today()));
    const result = await clock.run(ask());
    maybeGiveFeedback(result, random);
    if (++traces % RUNS_BETWEEN_FLUSHES === 0) {
      await deployment.flush();
      onProgress((clock.now() - fromMs) / (toMs - fromMs));
    }
    return result;
  }

  async function playIncident({ cause, inbox }: Incident): Promise<void> {
    // With no luck either way, only the incident's own cause goes wrong.
    const payables = createPayablesAgent({ ...world, random: () => 0.5 });
    cause(payables);
    const invoice = overbilledInvoice(Math.floor(clock.now() / 10_000));
    const { calls } = await play(() => payables.ask(invoice, newAsker()));
    await clock.advance(RETRY_WORKER_DELAY_MS);
    const retries = await clock.run(drain(payables.tools));
    traces += retries.length;
    const handoffId =
      calls.at(-1)?.handoffId ?? retries.find(({ action }) => action === "handoff")?.id;
    if (!handoffId || !inbox || server.apiKey) return;
    await deployment.flush();
    await workInbox(server, handoffId, inbox);
  }

  async function waitForTurn(waitMs: number): Promise<boolean> {
    const lastMs = toMs - LAST_START_BEFORE_END_MS;
    const untilMs = Math.min(clock.now() + waitMs, lastMs);
    const advanceTo = (atMs: number) => clock.advance(Math.max(0, atMs - clock.now()));
    for (
      let next = incidents[0];
      next && originMs + next.day * DAY_MS < untilMs;
      next = incidents[0]
    ) {
      incidents.shift();
      await advanceTo(originMs + next.day * DAY_MS);
      await playIncident(next);
    }
    await advanceTo(untilMs);
    return untilMs < lastMs;
  }

  // A later fill finds day 0 by the first trace, so that one starts on the dot.
  const gapMs = () =>
    traces === 0 && fromMs === originMs ? 0 : gapToNextSessionMs(clock.now(), random);
  while (await waitForTurn(gapMs())) {
    const audience = chooseAudience(audiences[releaseOn(today())], random);
    if (!audience) continue;
    const asker = newAsker();
    do {
      setModelConditions(audience.providers.main, today());
      await play(() => audience.ask(asker, today()));
    } while (random() < 0.45 && (await waitForTurn(10_000 + random() * 50_000)));
  }

  await deployment.stop();
  clock.restore();
  return { traces, spans: deployment.spans };
}
