import { formatCountOf } from "@belay/insights/numbers";
import { DEMO_PROJECT } from "@belay/sdk/conventions";

export function demoPage(url: string): string {
  return `${url}/?project=${DEMO_PROJECT}`;
}

/** Sends the demo's history to a server, and shows how far it has come. */
export async function runDemo(
  server: { url: string; apiKey?: string },
  signal?: AbortSignal,
): Promise<void> {
  const { fillDemo } = await import("@belay/examples/demo");
  const { isTTY } = process.stdout;
  // A terminal rewrites one line. A log gets a few.
  const [step, end] = isTTY ? [1, "\r"] : [20, "\n"];
  let shown: number | undefined;

  const { traces, spans } = await fillDemo({
    ...server,
    signal,
    onProgress(done, total) {
      const percent = Math.floor((100 * done) / total / step) * step;
      if (percent !== shown) process.stdout.write(`Filling the demo: ${percent}%${end}`);
      shown = percent;
    },
  });
  console.log(`Sent the demo: ${formatCountOf(traces, "trace")}, ${formatCountOf(spans, "span")}.`);
}
