import { json } from "node:stream/consumers";
import { z } from "zod";
import { askApi } from "../export/download.ts";
import { type Destination, parseDestination, type ServerOptions } from "./destination.ts";
import { notBelay } from "./no-server.ts";

const caller = z.object({ key: z.object({ project: z.string() }) });

/** Given a key but no project, it asks the server which project the key is for. */
export async function findDestination(options: ServerOptions): Promise<Destination> {
  const destination = parseDestination(options);
  if (options.project || !destination.apiKey) return destination;
  const body = await json(await askApi(destination, "me", {})).catch(() => undefined);
  const key = caller.safeParse(body).data?.key;
  if (!key) throw notBelay(destination.url);
  return { ...destination, project: key.project };
}
