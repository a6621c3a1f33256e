import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { closedPort, silentPort } from "../test-support/servers.ts";
import { expectFailure } from "../test-support/verdict.ts";

const serverUrl = process.env.BELAY_TEST_DATABASE_URL;

async function connect(config) {
  const client = new pg.Client(config).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

function poolOf(config) {
  const pool = new pg.Pool(config);
  onTestFinished(() => pool.end());
  return pool;
}

describe("with no server", () => {
  const at = (port) => ({ host: "127.0.0.1", port, user: "test", connectionTimeoutMillis: 200 });

  it.each([
    ["a refused connection", closedPort, "transient, not applied"],
    ["a connect timeout", silentPort, "timeout, not applied"],
  ])("reads %s of a client and of a pool", async (_, findPort, expected) => {
    const config = at(await findPort());
    await expectFailure(() => connect(config), expected);
    await expectFailure(() => poolOf(config).query("SELECT 1"), expected);
  });
});

describe.skipIf(!serverUrl)("with PostgreSQL", () => {
  const name = `belay_${randomUUID().replaceAll("-", "")}`;
  let admin;

  function config(settings = {}, address = {}) {
    const url = Object.assign(new URL(serverUrl), { pathname: name }, address);
    return { connectionString: url.href, ...settings };
  }

  beforeAll(async () => {
    admin = new pg.Client(serverUrl);
    await admin.connect();
    await admin.query(`CREATE DATABASE ${name}`);
    await admin.query(`CREATE ROLE ${name} LOGIN PASSWORD 'test' CONNECTION LIMIT 0`);
    const client = new pg.Client(config());
    await client.connect();
    await client.query("CREATE TABLE stock (id int PRIMARY KEY, count int CHECK (count >= 0))");
    await client.query("INSERT INTO stock VALUES (1, 0), (2, 0)");
    await client.end();
  });

  afterAll(async () => {
    await admin.query(`DROP DATABASE ${name} WITH (FORCE)`);
    await admin.query(`DROP ROLE ${name}`);
    await admin.end();
  });

  const restock = (id) => `UPDATE stock SET count = count + 1 WHERE id = ${id}`;
  const SLEEP = "SELECT pg_sleep(20)";

  async function expectState(run, state, expected) {
    expect((await expectFailure(run, expected)).type).toBe(state);
  }

  it.each([
    ["SELEC 1", "42601", "permanent, not applied"],
    ["SELECT 1 / 0", "22012", "permanent, not applied"],
    ["INSERT INTO stock VALUES (3, -1)", "23514", "permanent, not applied"],
    ["INSERT INTO stock VALUES (1, 0)", "23505", "permanent"],
    ["DO $$ BEGIN RAISE 'Query read timeout'; END $$", "P0001", "permanent"],
    [`SET statement_timeout = 20; ${SLEEP}`, "57014", "timeout, not applied"],
    [`BEGIN READ ONLY; ${restock(1)}`, "25006", "transient, not applied"],
    ["SELECT pg_terminate_backend(pg_backend_pid())", "57P01", "transient"],
  ])("reads the error of %s", async (sql, state, expected) => {
    const client = await connect(config());
    await expectState(() => client.query(sql), state, expected);
  });

  it("takes a missing parameter as permanent, though its class is that of lost connections", async () => {
    const client = await connect(config());
    await expectState(() => client.query("SELECT $1::int, $2::int", [1]), "08P01", "permanent");
  });

  it("reads the client's query timeout", async () => {
    const client = await connect(config({ query_timeout: 20 }));
    await expectFailure(() => client.query(SLEEP), "timeout");
  });

  it("reads a lost connection, during a query and after it", async () => {
    const client = await connect(config());
    await expectFailure(() => {
      const query = client.query(SLEEP);
      client.connection.stream.destroy();
      return query;
    }, "transient");
    await expectFailure(() => client.query("SELECT 1"), "transient");
  });

  it("reads a pool that has no free client", async () => {
    const pool = poolOf(config({ max: 1, connectionTimeoutMillis: 1500 }));
    const held = await pool.connect();
    onTestFinished(() => held.release());
    await expectFailure(() => pool.query("SELECT 1"), "timeout, not applied");
  });

  it("reads too many connections", async () => {
    const limited = config({}, { username: name, password: "test" });
    await expectState(() => connect(limited), "53300", "transient, not applied");
  });

  it("reads a missing database", async () => {
    const missing = config({}, { pathname: `${name}_not` });
    await expectState(() => connect(missing), "3D000", "permanent, not applied");
  });

  it("reads a lock timeout", async () => {
    const [a, b] = [await connect(config()), await connect(config({ lock_timeout: 20 }))];
    await a.query(`BEGIN; ${restock(1)}`);
    await expectState(() => b.query(restock(1)), "55P03", "timeout, not applied");
  });

  it("reads a serialisation failure", async () => {
    const [a, b] = [await connect(config()), await connect(config())];
    await a.query("BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT * FROM stock");
    await b.query(restock(1));
    await expectState(() => a.query(restock(1)), "40001", "transient, not applied");
  });

  it("reads a deadlock", async () => {
    const [a, b] = [await connect(config()), await connect(config())];
    await a.query(`BEGIN; ${restock(1)}`);
    await b.query(`BEGIN; ${restock(2)}`);
    const cross = () => Promise.all([a.query(restock(2)), b.query(restock(1))]);
    await expectState(cross, "40P01", "transient, not applied");
  });
});
