import { describe, expect, onTestFinished, test } from "vitest";
import { startProxy } from "../../test-support/tcp-proxy.ts";
import { createServerDatabase } from "../../test-support/test-database.ts";
import { readMigrations } from "../migrate.ts";
import { openDatabase } from "../open-database.ts";
import { DatabaseUnavailableError, guarded } from "../unavailable.ts";
import { connectPostgres } from "./connect-postgres.ts";

test.each([
  ["mysql://belay:hunter2@127.0.0.1/belay", "must look like postgresql://"],
  ["postgresql://belay:hunter2#1@127.0.0.1/belay", "Write them as %2F, %3F and %23"],
  ["postgresql://belay:12/hunter2@127.0.0.1/belay", "Write them as %2F, %3F and %23"],
  ["postgresql://belay:hunter2@127.0.0.1:port/belay", "Invalid URL"],
  ["postgresql://belay:hunter2@127.0.0.1/belay?schema=mine", 'uses only "public"'],
])("%s is refused without showing the password", async (url, message) => {
  const error = await connectPostgres(url).catch((error) => error);

  expect(error.message).toContain(message);
  expect(error.stack).not.toContain("hunter2");
});

const server = process.env.BELAY_TEST_DATABASE_URL ?? "";

describe.skipIf(!server)("on a PostgreSQL server", () => {
  async function newDatabase(options?) {
    const { url, remove } = await createServerDatabase(server, options);
    onTestFinished(remove);
    return url;
  }

  test("servers that start together migrate once", async () => {
    const url = await newDatabase();

    const connections = await Promise.all(Array.from({ length: 4 }, () => connectPostgres(url)));

    const { rowCount } = await connections[0].pool.query("TABLE _prisma_migrations");
    expect(rowCount).toBe(readMigrations().length);
    await Promise.all(connections.map((connection) => connection.close()));
  });

  test("an instant is read as itself when the server is not on UTC", async () => {
    const url = `${await newDatabase()}?options=-c%20timezone%3DAsia/Tokyo`;
    const { prisma, close } = await openDatabase({ url });

    expect(await prisma.$queryRaw`SELECT to_timestamp(0) AS at`).toEqual([{ at: new Date(0) }]);
    await close();
  });

  test("a database that is not UTF8 is refused", async () => {
    const url = await newDatabase("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'");

    await expect(connectPostgres(url)).rejects.toThrow("its encoding is LATIN1");
  });

  test("an outage in mid-transaction keeps nothing, and the pool recovers", async () => {
    const proxy = await startProxy(await newDatabase());
    const { prisma, close } = await openDatabase({ url: proxy.url });

    const interrupted = guarded(() =>
      prisma.$transaction(async (client) => {
        await client.project.create({ data: { name: "first half" } });
        proxy.cut();
        await client.project.create({ data: { name: "second half" } });
      }),
    );

    await expect(interrupted).rejects.toThrow(DatabaseUnavailableError);
    await expect(guarded(() => prisma.project.count())).rejects.toThrow(DatabaseUnavailableError);
    await expect(connectPostgres(proxy.url)).rejects.toThrow(/DATABASE_URL: connect ECONNREFUSED/);
    await proxy.mend();
    expect(await prisma.project.count()).toBe(0);
    await close();
    proxy.cut();
  });
});
