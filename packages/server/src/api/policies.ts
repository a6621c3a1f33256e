import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { projectParams } from "../params.ts";
import { type Api, answers, found, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { contracts, policyDocument } from "./schemas/policies.ts";

const params = z.object({
  hash: z.string().regex(/^[0-9a-f]{8,64}$/, "must be 8 to 64 lower-case hexadecimal digits"),
});

export function policyRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "putPolicy",
      method: "put",
      path: "/v1/policies/{hash}",
      middleware: [allow("send"), limitBody()],
      request: { params, ...writes(policyDocument) },
      responses: answers("It is stored, and is now the latest of its tool and version.", params),
    },
    async (c) => {
      const { hash } = c.req.valid("param");
      await store.putPolicy({ project: projectToWrite(c), hash }, c.req.valid("json"));
      return c.json({ hash }, 200);
    },
  );
  api.openapi(
    {
      operationId: "getPolicy",
      method: "get",
      path: "/v1/policies/{hash}",
      middleware: allow("read"),
      request: { params, query: projectParams },
      responses: answers("The policy that spans name by this hash.", policyDocument),
    },
    async (c) => {
      const key = { ...c.req.valid("query"), ...c.req.valid("param") };
      return c.json(found(await store.getPolicy(key), key.project, `policy ${key.hash}`), 200);
    },
  );
  api.openapi(
    {
      operationId: "getContracts",
      method: "get",
      path: "/v1/contracts",
      middleware: allow("read"),
      request: { query: projectParams },
      responses: answers("What happens when each tool fails.", contracts),
    },
    async (c) => c.json(await store.getContracts(c.req.valid("query")), 200),
  );
}
