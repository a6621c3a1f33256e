import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { startTracing, type Tracing } from "@belay/sdk/node";
import type { DemoServer } from "./post.ts";

const FLUSH = { timeoutMs: 60_000 };

/** The traced service, which restarts for each release as a real one would. */
export class Deployment {
  spans = 0;
  readonly #server: DemoServer;
  #current: { release: string; tracing: Tracing } | undefined;
  #loss: string | undefined;

  constructor(server: DemoServer) {
    this.#server = server;
  }

  async moveTo(release: string): Promise<void> {
    if (this.#current?.release === release) return;
    await this.stop();
    const tracing = startTracing({
      url: this.#server.url,
      // Blank, so that a key in the environment, for some other project, is not used.
      apiKey: this.#server.apiKey ?? "",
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
