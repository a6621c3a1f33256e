import { expect, it } from "vitest";
import { parseDestination } from "./destination.ts";

it.each(["localhost:9000", "http://localhost:9000/", " http://localhost:9000/v1/traces "])(
  "understands the URL %j",
  (url) => {
    expect(parseDestination({ url, project: "shop" }).url).toBe("http://localhost:9000");
  },
);

it("names the option that is wrong", () => {
  expect(() => parseDestination({ url: "ftp://localhost", project: "shop" })).toThrow("--url");
  expect(() => parseDestination({ url: "localhost", project: "my shop" })).toThrow("--project");
});
