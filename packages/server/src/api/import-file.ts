import { setTimeout as sleep } from "node:timers/promises";
import { ImportTally, type IncomingSpan, importFile } from "@belay/ingest";
import { type Store, StoreBusyError } from "@belay/store";
import { allow } from "../access/allow.ts";
import { HttpError } from "../http-error.ts";
import { type Api, answers, projectToWrite, writes } from "./declare.ts";
import { limitImports } from "./limit-imports.ts";
import { fileBytes, importReport } from "./schemas/files.ts";

const BUSY_WAIT_MS = 500;
const BUSY_TRIES = 60;

export function importRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "importFile",
      method: "post",
      path: "/v1/import",
      middleware: [allow("send"), limitImports()],
      request: {
        ...writes(fileBytes),
        body: { required: true, content: { "application/octet-stream": { schema: fileBytes } } },
      },
      responses: answers("What was stored, already there or turned away.", importReport),
    },
    async (c) => {
      if (c.req.header("content-type")?.startsWith("multipart/")) {
        throw new HttpError(415, "Send the file itself as the body, not a form that holds it.");
      }
      const project = projectToWrite(c);
      const { incoming } = c.env;
      const tally = new ImportTally();
      // Destroying the request would close the socket before the answer is sent.
      const body = incoming.iterator({ destroyOnReturn: false });
      try {
        await importFile(body, (spans) => writeWhenFree(store, project, spans), tally);
      } catch (error) {
        throw incoming.errored
          ? new HttpError(400, "The connection closed in mid-request.")
          : error;
      } finally {
        const { duplicates, refused } = tally.report();
        c.set("unstored", { project, duplicates, refused });
        // A browser shows no answer until it has sent the whole file.
        await body.return?.();
        incoming.resume();
      }
      return c.json(tally.report(), 200);
    },
  );
}

/** An exporter is told to retry, but an upload cannot be sent again from its middle. */
async function writeWhenFree(store: Store, project: string, spans: IncomingSpan[]) {
  for (let tries = 1; ; tries++) {
    try {
      return await store.writeSpans(project, spans);
    } catch (error) {
      if (!(error instanceof StoreBusyError) || tries === BUSY_TRIES) throw error;
      await sleep(BUSY_WAIT_MS);
    }
  }
}
