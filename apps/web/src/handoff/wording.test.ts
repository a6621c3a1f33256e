import { findBlocker, isOutcomeKnown, RESOLUTIONS, resolve } from "@belay/sdk/protocol";
import { expect, test } from "vitest";
import { consequenceOf } from "./wording.ts";

const holdMs = 30 * 86_400_000;
const STATES = { unknown: "unknown", failed: "failed", succeeded: "done", not_sent: "released" };
const cases = Object.keys(STATES).flatMap((outcome) => RESOLUTIONS.map((to) => [outcome, to]));

test.each(cases)("the page is right about a repeat of a %s write resolved as %s", (outcome, to) => {
  const first = { id: "a", key: "a", guard: "g", state: STATES[outcome], handedOff: true, holdMs };
  const resolved = resolve({ ...first, updatedAtMs: 0 }, to, 0);
  const blockerAt = (nowMs) =>
    findBlocker({ rivalsOf: () => [resolved] }, { id: "b", key: "b", guard: "g" }, nowMs);

  const said = consequenceOf(to, { outcome, guarded: true, holdMs });

  const blocker = blockerAt(holdMs - 1);
  if (!blocker) expect(said).toMatch(/may be sent again|may still make/);
  else if (to === "happened" || isOutcomeKnown(blocker))
    expect(said).toMatch(/30 days.*already done/);
  else expect(said).toMatch(/30 days.*stays blocked/);
  expect(blockerAt(holdMs)).toBeUndefined();
});
