import { finished } from "node:stream";
import { log } from "@belay/log";
import type { Store } from "@belay/store";
import { allow } from "../access/allow.ts";
import { type Api, answers } from "./declare.ts";
import { download } from "./download.ts";
import { fileBytes } from "./schemas/files.ts";

const TYPE = "application/octet-stream";

/** A snapshot holds on to old rows, so a client that has stopped reading loses it. */
const STALL_MS = 300_000;

export function backupRoutes(api: Api, store: Store): void {
  const description = "The whole database at this moment, as `belay restore` reads it.";
  const content = { [TYPE]: { schema: fileBytes } };
  api.openapi(
    {
      operationId: "getBackup",
      method: "get",
      path: "/v1/backup",
      middleware: [allow("admin")],
      responses: { ...answers(description, fileBytes), 200: { description, content } },
    },
    async (c) => {
      const { outgoing } = c.env;
      const parts = store.backUp();
      const first = await parts.next();
      finished(outgoing, () => {
        parts.return(undefined).catch((error) => log.warn("A backup did not close.", { error }));
      });
      outgoing.setTimeout(STALL_MS, () => outgoing.writableNeedDrain && outgoing.destroy());
      const name = `belay-${new Date().toISOString().slice(0, 10)}.backup`;
      return download(c, { name, type: TYPE, parts, first });
    },
  );
}
