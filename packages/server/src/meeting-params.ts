/** What a meeting reads and writes. */
import { watchSchema } from "@belay/insights";
import { z } from "zod";
import { actorInput, optional, personName, text, typed, versionParams } from "./params.ts";
import { reviewParams } from "./review-params.ts";

const MAX_NOTES_CHARS = 50_000;
const MAX_TITLE_CHARS = 500;

export const meetingParams = reviewParams.safeExtend(versionParams.shape);

export const weekParam = z
  .string()
  .toUpperCase()
  .refine(
    (week) => /^\d+-W\d+$/.test(week) && reviewParams.safeParse({ week }).success,
    "must be an ISO week, such as 2027-W05",
  );

const title = typed(MAX_TITLE_CHARS).min(1, "must not be blank");
const owner = personName;

export const notesInput = actorInput.extend({
  text: typed(MAX_NOTES_CHARS),
  revision: z.int32("must be the revision of the notes that were read").min(0),
});

const watch = watchSchema
  .extend({ name: text, percentile: watchSchema.shape.percentile.default(null) })
  .refine(({ metric, percentile }) => (metric === "latency") === (percentile !== null), {
    path: ["percentile"],
    error: "must be 50 or 95 for latency, and absent for any other metric",
  });

export const newActionInput = actorInput
  .extend({ title, owner, findingId: optional(z.string()), watch: watch.optional() })
  .refine(({ findingId, watch }) => !(findingId && watch), {
    path: ["watch"],
    error: 'must not be given with "findingId"',
  });

export const actionChangeInput = actorInput.extend({
  title: title.optional(),
  owner: owner.optional(),
  closed: z.boolean("must be true or false").optional(),
});
