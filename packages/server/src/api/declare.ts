/** The parts that route declarations share. */
import { DEFAULT_PROJECT, PROJECT_HEADER } from "@belay/sdk/conventions";
import type { HttpBindings } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { z } from "zod";
import { ERROR_CODES, HttpError } from "../http-error.ts";
import type { UnstoredSpans } from "../metrics/ingest-metrics.ts";
import { readBody } from "../otlp/read-body.ts";
import { optionalProject } from "../params.ts";

export type ApiEnv = { Bindings: HttpBindings; Variables: { unstored?: UnstoredSpans } };
export type Api = OpenAPIHono<ApiEnv>;

const MAX_BODY_BYTES = 2 ** 20;

const codes = Object.values(ERROR_CODES).map(({ api }) => api);
const failure = z
  .object({ error: z.object({ code: z.enum(codes), message: z.string() }) })
  .meta({ id: "Failure" });

const json = <Schema extends z.ZodType>(schema: Schema) => ({ "application/json": { schema } });

export function answers<Schema extends z.ZodType>(description: string, schema: Schema) {
  return {
    200: { description, content: json(schema) },
    default: { description: "A failure, whose message names the cause.", content: json(failure) },
  };
}

/** The request of a write. The SDK names its project in a header, and a person in the query. */
export function writes<Schema extends z.ZodType>(body: Schema) {
  return {
    query: z.object({ project: optionalProject }),
    headers: z.object({ [PROJECT_HEADER]: optionalProject }),
    body: { required: true, content: json(body) },
  };
}

/** For a route that was declared with `writes`, which has validated both names. */
export function projectToWrite({ req }: Context): string {
  const [inQuery, inHeader] = [req.query("project"), req.header(PROJECT_HEADER)];
  if (inQuery && inHeader && inQuery !== inHeader) {
    throw new HttpError(400, `"project" and "${PROJECT_HEADER}" name different projects`);
  }
  return inQuery || inHeader || DEFAULT_PROJECT;
}

/** Reads the body within a limit, as ingest does, before the validator parses it. */
export function limitBody(maxBytes = MAX_BODY_BYTES): MiddlewareHandler<ApiEnv> {
  return async (c, next) => {
    const { url, method, headers } = c.req.raw;
    // It takes none of the room that ingest shares, so a flood of spans cannot refuse a write.
    const body = await readBody(c.env.incoming, maxBytes, () => {});
    c.req.raw = new Request(url, { method, headers, body });
    await next();
  };
}

export function found<Value>(value: Value | null, project: string, what: string): Value {
  if (value === null) throw new HttpError(404, `Project "${project}" has no ${what}.`);
  return value;
}
