import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { exchange, type Load, send } from "./load.ts";
import { recounter } from "./recount.ts";
import { AGENTS, FIRST_MS, keyOf, LAST_MS, MINUTE_MS, toOtlp } from "./runs.ts";

const PAGE = 100;

/** As first minute and length. Between them, they are answered from each tier of the rollups. */
const RANGES = [
  [-1350, 2880],
  [30, 60],
  [15, 15],
  [89, 2],
  [7, 166],
];

/** Ends the load, and checks that the server holds just what it acknowledged. */
export async function audit(load: Load) {
  await load.finish();
  expect(load.spans.length).toBeGreaterThan(0);
  await expectEachSpanOnce(load);
  await expectFiguresToEqualRecount(load);
  await expectJournalAndHandoffs(load);
}

async function get(url, path, parameters = {}) {
  const response = await fetch(`${url}/api/v1/${path}?${new URLSearchParams(parameters)}`);
  expect(response.status, path).toBe(200);
  return response;
}

const getJson = async (url, path, parameters?) => (await get(url, path, parameters)).json();

async function expectEachSpanOnce({ url, spans }: Load) {
  const unseen = new Map(spans.map((span) => [keyOf(span), span]));
  const wrong = { repeatedOrUnsent: 0, altered: 0 };
  const { body } = await get(url, "export");
  for await (const line of createInterface(Readable.fromWeb(body))) {
    const scopes = JSON.parse(line).resourceSpans.flatMap(({ scopeSpans }) => scopeSpans);
    for (const stored of scopes.flatMap(({ spans }) => spans)) {
      const sent = unseen.get(keyOf(stored));
      unseen.delete(keyOf(stored));
      if (!sent) wrong.repeatedOrUnsent++;
      else if (!isDeepStrictEqual(stored, toOtlp(sent))) wrong.altered++;
    }
  }
  expect({ lost: unseen.size, ...wrong }).toEqual({ lost: 0, repeatedOrUnsent: 0, altered: 0 });
}

async function expectFiguresToEqualRecount({ url, spans }: Load) {
  const recount = recounter(spans);
  const scopes = [
    ...RANGES.map(([first, minutes]) => ({
      fromMs: FIRST_MS + first * MINUTE_MS,
      toMs: FIRST_MS + (first + minutes) * MINUTE_MS,
    })),
    ...AGENTS.map((agent) => ({ fromMs: FIRST_MS, toMs: LAST_MS, agent })),
  ];
  for (const scope of scopes) {
    const [from, to] = [scope.fromMs, scope.toMs].map((ms) => new Date(ms).toISOString());
    const query = { from, to, agent: scope.agent ?? "" };
    const summary = await getJson(url, "summary", query);
    const called = (await getJson(url, "tools", query)).tools.filter(({ calls }) => calls > 0);
    const tools = Object.fromEntries(
      called.map((tool) => [
        tool.name,
        { ...tool, totalMs: Math.round(tool.latencyMs.mean * tool.calls) },
      ]),
    );
    expect({ summary, tools }, JSON.stringify(query)).toMatchObject(recount(scope));
  }
}

async function expectJournalAndHandoffs({ url, writes }: Load) {
  const ids = [...writes.keys()];
  const entries = [];
  for (let start = 0; start < ids.length; start += PAGE) {
    const request = exchange({ read: ids.slice(start, start + PAGE) });
    const { text } = await send(`${url}/api/v1/journal`, JSON.stringify(request));
    entries.push(...JSON.parse(text).entries);
  }
  const stored = entries.map(({ id, state, resolution }) => [id, { state, resolution }]);
  expect(Object.fromEntries(stored)).toEqual(Object.fromEntries(writes));

  const handoffs = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await getJson(url, "handoffs", { limit: PAGE, cursor });
    handoffs.push(...page.handoffs.map(({ id, resolution }) => [id, resolution]));
    cursor = page.nextCursor;
  }
  const handedOff = [...writes].filter(([, { state }]) => state === "unknown");
  expect(handoffs.sort()).toEqual(
    handedOff.map(([id, { resolution = null }]) => [id, resolution]).sort(),
  );
}
