import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";

/** The error that an answer of the API stands for, in the server's own words if it has any. */
export async function refusalOf(response: IncomingMessage, url: string): Promise<Error> {
  const body = await json(response).catch(() => undefined);
  const error = body instanceof Object && "error" in body ? body.error : undefined;
  const hasMessage = error instanceof Object && "message" in error;
  return new Error(hasMessage ? String(error.message) : `${url} answered ${response.statusCode}.`);
}
