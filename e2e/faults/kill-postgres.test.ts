import { test } from "vitest";
import { ownPostgres } from "./test-support/own-postgres.ts";
import { startTrial } from "./test-support/trial.ts";

test("one server outlives twenty kills of PostgreSQL, and loses nothing", async () => {
  const postgres = await ownPostgres();
  const trial = startTrial({ url: postgres.url });
  trial.load.restMs = 50;
  await trial.startServer();

  for (let round = 0; round < 10; round++) {
    for (const kill of ["killPostmaster", "killBackend"]) {
      await trial.load.acknowledged(10);
      await trial.waitUpTo(1500);
      await postgres[kill]();
      trial.count(kill);
      await postgres.revive();
    }
  }

  await trial.load.acknowledged(10);
  await trial.audit();
});
