import { afterAll, beforeAll, expect, it } from "vitest";
import { createApp } from "../app.ts";
import { bearer, clientOf, startTeamServer } from "../test-support/clients.ts";
import { fillProject, pathTo, writesTo } from "../test-support/walk-samples.ts";

const OPEN = [
  "GET /api/health",
  "POST /api/v1/login",
  "POST /api/v1/setup",
  "GET /api/v1/login/oidc",
  "GET /api/v1/login/oidc/callback",
];
/** The pages, which e2e/process/page-walk.test.ts walks. */
const PAGES = "ALL /*";
const OWN_ACCOUNT = /\/(logout|me\/password)$/;
const AGENTS_WRITE = /^(POST|PUT) .*\/(traces|import|journal|:hash|feedback)$/;
const OPERATORS_WRITE = /\/(handoffs|review|objectives|feedback)\b/;
const ADMINS_READ = /\/(keys|users|destinations|backup|rebuild)$/;
const SECRET = "zebra";

let server;
let viewer;
let ours;
let theirs;
let routes;
let reads;
let writes;

beforeAll(async () => {
  server = await startTeamServer({ host: "0.0.0.0", login: false });
  viewer = await server.addUser("viewer");
  ours = await fillProject(server, "ours", "heron", "1");
  // A read that forgot its key's project would fall back on this one.
  theirs = await fillProject(server, "default", SECRET, "2");
  const all = createApp({ store: server.store, host: "0.0.0.0" }).routes;
  routes = [...new Set(all.map(({ method, path }) => `${method} ${path}`))].filter(
    (route) => route !== PAGES && !OPEN.includes(route),
  );
  reads = routes.filter((route) => route.startsWith("GET"));
  writes = Object.keys(writesTo(ours)).filter((route) => !OWN_ACCOUNT.test(route));
});
afterAll(() => server.stop());

/** A route for any method gets one that no other route takes. */
function ask(send, route, ids, { query = "", headers = {} } = {}) {
  const method = route.split(" ")[0].replace("ALL", "OPTIONS");
  return send(method, `${pathTo(route, ids)}&${query}`, writesTo(ids)[route], headers);
}

async function expectEach(list, status, answerTo) {
  const answers = {};
  for (const route of list) answers[route] = (await answerTo(route)).status;
  expect(answers).toEqual(Object.fromEntries(list.map((route) => [route, status])));
}

/** Every row, less what the server changes by itself. Rollups follow from the spans. */
async function allRows() {
  const prisma = server.store.loginTables;
  const tables = await prisma.$queryRaw`
    SELECT tablename::text FROM pg_tables
    WHERE schemaname = current_schema() AND tablename NOT LIKE 'Rollup%'`;
  const rows = [];
  for (const { tablename } of tables) {
    const sql = `SELECT to_jsonb(t) - 'isIndexed' - 'lastUsedAt' AS row FROM "${tablename}" t`;
    rows.push(...(await prisma.$queryRawUnsafe(sql)).map(({ row }) => ({ tablename, ...row })));
  }
  return rows;
}

async function expectNoChange(work, isWatched = (_row) => true) {
  const watched = async () => (await allRows()).filter(isWatched).map(JSON.stringify).sort();
  const before = await watched();
  expect(before.join()).toContain(SECRET);
  await work();
  expect(await watched()).toEqual(before);
}

it("has a sample for every route that writes", () => {
  const found = routes.filter((route) => !/^(GET|ALL)/.test(route));
  expect(found.sort()).toEqual(Object.keys(writesTo(ours)).sort());
});

it("answers 401 on every route to no credential, a made-up one and a revoked one", async () => {
  const revoked = await server.addKey("default", "agent");
  await server.owner("DELETE", `keys/${revoked.id}`);
  const madeUp = [bearer(`belay_${"0".repeat(64)}`), { cookie: "belay.session_token=a.b" }];
  const senders = [server.stranger, revoked.send, ...madeUp.map((it) => clientOf(server.url, it))];
  await expectNoChange(async () => {
    for (const send of senders) await expectEach(routes, 401, (route) => ask(send, route, theirs));
    await expectEach(reads, 401, (route) => server.stranger("HEAD", pathTo(route, theirs)));
  });
});

it("lets a viewer read all but the admins' lists, and change nothing", async () => {
  const { send } = viewer;
  await expectNoChange(async () => {
    const [closed, open] = [true, false].map((is) =>
      reads.filter((r) => ADMINS_READ.test(r) === is),
    );
    await expectEach([...writes, ...closed], 403, (route) => ask(send, route, theirs));
    await expectEach(open, 200, (route) => ask(send, route, theirs));
  });
});

it("refuses a key wherever it names another project", async () => {
  const keys = [await server.addKey("ours", "agent"), await server.addKey("ours", "read")];
  const namings = [
    { query: "project=default" },
    { query: "project=ours&%70roject=default" },
    { headers: { "x-belay-project": "default" } },
  ];
  await expectNoChange(async () => {
    for (const { send } of keys) {
      for (const naming of namings) {
        await expectEach([...reads, ...writes], 403, (route) => ask(send, route, theirs, naming));
      }
    }
  });
});

it("shows a read key its own project, and nothing of another's even by its ids", async () => {
  const { send } = await server.addKey("ours", "read");
  let withData = 0;
  for (const route of reads.filter((route) => !ADMINS_READ.test(route))) {
    const own = await ask(send, route, ours);
    expect([route, own.status]).toEqual([route, 200]);
    expect(own.text).not.toContain(SECRET);
    if ((await ask(server.owner, route, theirs)).text.includes(SECRET)) {
      expect(own.text, route).toContain(ours.mark);
      withData++;
    }
    if (!route.includes(":")) continue;
    // A tool or an agent that has no calls is echoed, with empty figures.
    const [foreign, real] = [
      await ask(send, route, theirs),
      await ask(server.owner, route, theirs),
    ];
    if (route.includes(":name")) expect(foreign.text, route).not.toBe(real.text);
    else expect([route, foreign.status]).toEqual([route, 404]);
  }
  expect(withData).toBeGreaterThan(15);
  expect((await send("GET", "projects")).body.projects).toMatchObject([{ name: "ours" }]);
  expect((await send("GET", "/metrics")).text).not.toContain('project="default"');
  const closed = [...writes, ...reads.filter((route) => ADMINS_READ.test(route))];
  await expectNoChange(() => expectEach(closed, 403, (route) => ask(send, route, ours)));
});

it("lets an agent key send to its own project, and do nothing that a person does", async () => {
  const { send } = await server.addKey("ours", "agent");
  const sends = writes.filter((route) => AGENTS_WRITE.test(route));
  const closed = [...reads, ...writes].filter(
    (route) => !sends.includes(route) && !/^GET .*\/(me|projects|openapi.json)$/.test(route),
  );
  await expectNoChange(() => expectEach(closed, 403, (route) => ask(send, route, ours)));

  const { id } = await server.store.loginTables.project.findUnique({ where: { name: "default" } });
  await expectNoChange(
    async () => {
      for (const ids of [ours, theirs]) await expectEach(sends, 200, (r) => ask(send, r, ids));
    },
    (row) => row.projectId === id,
  );
  const { body } = await server.owner("GET", `handoffs/${ours.handoff.id}?project=ours`);
  expect(body.state).toBe("open");
});

it("takes each sample from those who may send it, so none was refused for its content", async () => {
  const [operator, admin] = [await server.addUser("operator"), await server.addUser("admin")];
  const [theirWrites, others] = [true, false].map((is) =>
    writes.filter((route) => OPERATORS_WRITE.test(route) === is),
  );
  await expectNoChange(() => expectEach(others, 403, (route) => ask(operator.send, route, theirs)));
  await expectEach(theirWrites, 200, (route) => ask(operator.send, route, theirs));
  await expectEach([...reads, ...others], 200, (route) => ask(admin.send, route, theirs));
  expect((await ask(operator.send, "POST /api/v1/logout", theirs)).status).toBe(200);
  expect((await ask(admin.send, "POST /api/v1/me/password", theirs)).status).toBe(200);
});
