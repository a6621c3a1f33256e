import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { projectName } from "../params.ts";
import { type Api, answers, jsonBody } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { projectList } from "./schemas/figures.ts";

const named = z.strictObject({ name: projectName });

export function projectRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "listProjects",
      method: "get",
      path: "/v1/projects",
      middleware: allow("known"),
      responses: answers("The projects, by name. A key sees only its own.", projectList),
    },
    async (c) => {
      const { key } = c.var.caller;
      const projects = await store.listProjects();
      return c.json({ projects: projects.filter(({ name }) => !key || name === key.project) }, 200);
    },
  );
  api.openapi(
    {
      operationId: "addProject",
      method: "post",
      path: "/v1/projects",
      middleware: [allow("admin"), limitBody()],
      request: { body: jsonBody(named) },
      responses: answers("The new project.", named),
    },
    async (c) => c.json(await store.addProject(c.req.valid("json").name), 200),
  );
}
