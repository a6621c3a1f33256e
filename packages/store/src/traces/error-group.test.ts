import { expect, test } from "vitest";
import { maskMessage } from "./error-group.ts";

test.each([
  ["order A-1042 not found", "order <n> not found"],
  ["the total is 1,203.50, but 428 was paid", "the total is <n>, but <n> was paid"],
  ["no slot at 2024-05-13T09:30:00.250Z", "no slot at <n>"],
  ["job 7c9e6679-7425-40de-944b-e07fc1f90ae7 is gone", "job <n> is gone"],
  [`can't find "blue mug" or 'red cup'`, "can't find <text> or <text>"],
  ["no account for user.1+shop@example.org.", "no account for <email>."],
  ["GET https://crm.example/users/user1?full: reset", "GET https://crm.example/<path>: reset"],
  ["Timed out after 500 ms", "Timed out after <n> ms"],
  ["HTTP 503 after 450 ms", "HTTP 503 after <n> ms"],
  ["Request failed with status code 429", "Request failed with status code 429"],
  ["upstream said 502 Bad Gateway", "upstream said 502 Bad Gateway"],
  ["订单 1042 不存在", "订单 <n> 不存在"],
])("%s is grouped as %s", (message, group) => {
  expect(maskMessage(message)).toBe(group);
});
