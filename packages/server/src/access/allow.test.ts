import { Hono } from "hono";
import { expect, it } from "vitest";
import { allow, permissionsOf } from "./allow.ts";

it("refuses a route that does not begin by saying who may call it", () => {
  const answer = (c) => c.text("ok");
  const pass = (_c, next) => next();
  const declared = () => new Hono().use(pass).get("/a", allow("read"), answer);
  expect([...permissionsOf(declared().routes)]).toEqual([["GET /a", "read"]]);
  for (const app of [
    declared().post("/a", answer),
    declared().all("/b", answer),
    declared().get("/b", pass, allow("read"), answer),
  ]) {
    expect(() => permissionsOf(app.routes)).toThrow("must begin with allow()");
  }
});
