import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { startTracing, type Tracing } from "@belay/sdk/node";
import { useVirtualClock } from "@belay/sdk/testing";
import { DAY_MS, releaseOn } from "./story.ts";
import { chooseAudience, createAudiences, gapToNextSessionMs } from "./traffic.ts";

export interface Period {
  url: string;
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
const FLUSH = { timeoutMs: 60_000 };
/** Longer than any run, so that none ends in the future. */
const LAST_START_BEFORE_END_MS = 60_000;

/** Runs the examples through a period of virtual time, and traces them to the server. */
export async function playHistory(
  { url, originMs, fromMs, toMs }: Period,
  onProgress: (share: number) => void,
): Promise<Totals> {
  const clock = useVirtualClock({ start: fromMs, seed: Math.round(fromMs - originMs) + 1 });
  const { random } = clock;
  const audiences = createAudiences({ now: () => clock.now(), random });
  const deployment = new Deployment(url);
  let traces = 0;

  const waitForTurn = async (waitMs: number) => {
    await clock.advance(waitMs);
    return clock.now() < toMs - LAST_START_BEFORE_END_MS;
  };
  while (await waitForTurn(gapToNextSessionMs(clock.now(), random))) {
    const audience = chooseAudience(audiences, random);
    const asker = {
      sessionId: `session-${Math.floor(clock.now()).toString(36)}`,
      userId: `user-${1 + Math.floor(random() * 60)}`,
    };
    do {
      const day = (clock.now() - originMs) / DAY_MS;
      await deployment.moveTo(releaseOn(day));
      if (audience) await clock.run(audience.ask(asker, day));
      if (++traces % RUNS_BETWEEN_FLUSHES > 0) continue;
      await deployment.flush();
      onProgress((clock.now() - fromMs) / (toMs - fromMs));
    } while (random() < 0.45 && (await waitForTurn(10_000 + random() * 50_000)));
  }

  await deployment.stop();
  clock.restore();
  return { traces, spans: deployment.spans };
}

/** The traced service, which restarts for each release as a real one would. */
class Deployment {
  spans = 0;
  readonly #url: string;
  #current: { release: string; tracing: Tracing } | undefined;
  #loss: string | undefined;

  constructor(url: string) {
    this.#url = url;
  }

  async moveTo(release: string): Promise<void> {
    if (this.#current?.release === release) return;
    await this.stop();
    const tracing = startTracing({
      url: this.#url,
      project: DEMO_PROJECT,
      serviceName: "shop",
      environment: "production",
      release,
      onDrop: ({ reason }) => {
        this.#loss ??= reason;
      },
    });
    this.#current = { release, tracing };
  }

  async flush(): Promise<void> {
    const stats = await this.#current?.tracing.flush(FLUSH);
    if (stats?.queued || stats?.dropped) await this.stop();
  }

  async stop(): Promise<void> {
    this.spans += (await this.#current?.tracing.shutdown(FLUSH))?.exported ?? 0;
    this.#current = undefined;
    if (this.#loss) throw new Error(`The demo's spans were not stored: ${this.#loss}`);
  }
}
