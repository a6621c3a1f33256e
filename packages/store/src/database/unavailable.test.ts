import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openTestDatabase } from "../test-support/test-database.ts";
import { DatabaseUnavailableError, guarded } from "./unavailable.ts";

let database;

beforeAll(async () => {
  database = await openTestDatabase();
  await database.prisma.$executeRawUnsafe(`
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE USING ERRCODE = NEW.name, MESSAGE = ''private detail''; END'`);
  await database.prisma.$executeRaw`
    CREATE TRIGGER fail BEFORE INSERT ON "Project" FOR EACH ROW EXECUTE FUNCTION fail()`;
});

afterAll(() => database.close());

const raw = (client, code) => client.$executeRaw`INSERT INTO "Project" (name) VALUES (${code})`;

// Prisma wraps the same failure differently on each of these paths.
describe.each([
  ["a raw query", (code) => raw(database.prisma, code)],
  ["a model's query", (name) => database.prisma.project.create({ data: { name } })],
  ["a transaction", (code) => database.prisma.$transaction((client) => raw(client, code))],
])("in %s", (_, failWith) => {
  test.each([
    ["57P01", "it is stopping or starting"],
    ["53100", "its disk is full or failing"],
    ["53300", "it is overloaded"],
    ["57014", "it is overloaded"],
    ["40P01", "it is overloaded"],
    ["25006", "it is read-only"],
    ["28P01", "it refuses Belay's connection"],
    ["08006", "it cannot be reached"],
  ])("SQLSTATE %s means that %s", async (code, reason) => {
    const error = await guarded(() => failWith(code)).catch((error) => error);

    expect(error).toBeInstanceOf(DatabaseUnavailableError);
    expect(error.message).toBe(`The database is unavailable: ${reason}.`);
  });

  test.each(["23505", "22012", "42601"])("SQLSTATE %s is no outage", async (code) => {
    const error = await guarded(() => failWith(code)).catch((error) => error);

    expect(error.name).toBe("PrismaClientKnownRequestError");
  });
});

test("a wait for the connection that runs out is an outage, and leaves no transaction open", async () => {
  const { prisma } = database;
  const hold = () => prisma.$transaction((client) => client.$executeRaw`SELECT pg_sleep(0.1)`);
  const holders = Array.from({ length: 10 }, hold);

  const late = guarded(() => prisma.$transaction(async () => {}, { maxWait: 20 }));

  await expect(late).rejects.toThrow("it is overloaded");
  await Promise.all(holders);
  await expect(prisma.$executeRaw`VACUUM "Project"`).resolves.toBe(0);
});
