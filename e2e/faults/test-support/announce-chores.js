// Loaded into a server before it starts. Says when each chore begins and ends, so that a kill can be
// aimed at one, and changes nothing else.
import { writeSync } from "node:fs";
import { createRequire } from "node:module";

const { Client } = createRequire(process.argv[1])("pg");

const CHORES = Object.entries({
  migration: /^\s*CREATE TABLE _prisma_migrations/,
  compaction: /DELETE FROM "RollupDelta"/,
  checkpoint: /^CHECKPOINT/,
});

/** By connection. */
const underWay = new WeakMap();
const { query } = Client.prototype;

Client.prototype.query = function (statement, ...rest) {
  const text = statement.text ?? statement;
  const [begun] = CHORES.find(([, pattern]) => pattern.test(text)) ?? [];
  if (begun && !underWay.has(this)) {
    underWay.set(this, begun);
    writeSync(1, `<${begun}>\n`);
  }
  const result = query.call(this, statement, ...rest);
  const chore = underWay.get(this);
  if (chore && /^(COMMIT|ROLLBACK|CHECKPOINT)/.test(text)) {
    underWay.delete(this);
    const announce = () => writeSync(1, `</${chore}>\n`);
    result.then(announce, announce);
  }
  return result;
};
