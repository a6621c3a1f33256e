/** The parts that route declarations share. */
import { DEFAULT_PROJECT, PROJECT_HEADER } from "@belay/sdk/conventions";
import type { HttpBindings } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import type { Access } from "../access/access.ts";
import type { Caller } from "../access/caller.ts";
import { ERROR_CODES, HttpError } from "../http-error.ts";
import type { UnstoredSpans } from "../metrics/ingest-metrics.ts";
import { optionalProject } from "../params.ts";

export type ApiEnv = {
  Bindings: HttpBindings;
  Variables: { access: Access; caller: Caller; unstored?: UnstoredSpans };
};
export type Api = OpenAPIHono<ApiEnv>;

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

export function jsonBody<Schema extends z.ZodType>(body: Schema) {
  return { required: true, content: json(body) };
}

/** The request of a write. The SDK names its project in a header, and a person in the query. */
export function writes<Schema extends z.ZodType>(body: Schema) {
  return {
    query: z.object({ project: optionalProject }),
    headers: z.object({ [PROJECT_HEADER]: optionalProject }),
    body: jsonBody(body),
  };
}

/** For a route that was declared with `writes`, which has validated both names. */
export function projectToWrite(c: Context<ApiEnv>): string {
  const { key } = c.var.caller;
  if (key) return key.project;
  const [inQuery, inHeader] = [c.req.query("project"), c.req.header(PROJECT_HEADER)];
  if (inQuery && inHeader && inQuery !== inHeader) {
    throw new HttpError(400, `"project" and "${PROJECT_HEADER}" name different projects`);
  }
  return inQuery || inHeader || DEFAULT_PROJECT;
}

export function found<Value>(value: Value | null, project: string, what: string): Value {
  if (value === null) throw new HttpError(404, `Project "${project}" has no ${what}.`);
  return value;
}
