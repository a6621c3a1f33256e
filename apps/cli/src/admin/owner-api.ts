import { request as httpRequest, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import type { z } from "zod";
import { networkCode } from "../import/no-server.ts";
import type { OwnedServer } from "./owner-file.ts";
import { refusalOf } from "./refusal.ts";

type Method = "GET" | "POST" | "PATCH" | "DELETE";

/** Paths are under /api/v1. A refusal is thrown, in the server's own words. */
export interface OwnerApi {
  request(method: Method, path: string, body?: object): Promise<IncomingMessage>;
  json<Answer>(
    method: Method,
    path: string,
    answer: z.ZodType<Answer>,
    body?: object,
  ): Promise<Answer>;
}

/** Not `fetch`, which gives up on an answer after five minutes and buffers a download. */
export function ownerApi({ url, token }: OwnedServer): OwnerApi {
  async function request(method: Method, path: string, body?: object) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      httpRequest(`${url}/api/v1${path}`, { method, headers, agent: false }, resolve)
        .on("error", (error) => {
          reject(new Error(`The server at ${url} did not answer (${networkCode(error)}).`));
        })
        .end(JSON.stringify(body));
    });
    if ((response.statusCode ?? 0) >= 300) throw await refusalOf(response, url);
    return response;
  }
  return {
    request,
    json: async (method, path, answer, body) =>
      answer.parse(await json(await request(method, path, body))),
  };
}
