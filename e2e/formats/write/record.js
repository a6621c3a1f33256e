import { digestOf, exportOf, nextDeliveries, settle } from "../test-support/answers.js";
import { ROOTLESS_TRACE } from "../test-support/otlp.js";

/** What the API says of all that is stored. A later Belay may add to an answer, but change nothing. */
export async function record(belay, { weeks }) {
  const answers = {};
  const ask = async (path, keep = ({ nextCursor, ...answer }) => answer) => {
    answers[path] = keep(await belay.ask("GET", path));
    return answers[path];
  };
  await settle(belay);

  const figures = ["summary", "filter-options", "agents", "agents/pricer", "error-groups"];
  const tools = ["tools", "tools/get_price", "timeline?timeZone=Asia/Kathmandu"];
  const team = ["projects", "settings", "keys", "users", "objectives", "alerts", "destinations"];
  const lists = ["traces?limit=20", "traces?q=SKU-10", "sessions?limit=5", "queues", "retries"];
  const archive = ["settings", "summary", "tools", "traces", "rebuild"].map(
    (path) => `${path}?project=archive`,
  );
  for (const path of [...figures, ...tools, ...team, ...lists, ...archive]) await ask(path);
  // Its edges need the finest rollups.
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  await ask(`tools?from=${daysAgo(9.3)}&to=${daysAgo(1.7)}`);

  await ask("calls?failure=timeout&limit=5");
  await ask("calls?order=oldest&limit=15");
  const { traces } = await ask("traces?feedback=any&limit=3");
  for (const { traceId } of [...traces, { traceId: ROOTLESS_TRACE }])
    await ask(`traces/${traceId}`);
  for (const { id } of (await ask("handoffs")).handoffs) await ask(`handoffs/${id}`);
  for (const { hash } of (await ask("contracts")).contracts) await ask(`policies/${hash}`);
  for (const version of [1, 2]) await ask(`review?week=${weeks.last}&version=${version}`);
  // The rest of a review that is not finalised is written anew each time.
  await ask(`review?week=${weeks.current}`, ({ meeting }) => ({ meeting }));

  const spans = digestOf(await exportOf(belay));
  return { answers, spans, deliveries: await nextDeliveries(belay) };
}
