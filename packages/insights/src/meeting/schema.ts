/** What a team adds to a review. Finalised reviews are stored in this form, so it has a version. */
import { z } from "zod";
import { reviewSchema } from "../review/schema.ts";

export const MEETING_FORMAT = 1;

const instant = z.iso.datetime();
const finding = reviewSchema.shape.findings.element.shape;
const signed = z.object({ by: z.string(), at: instant });

export const watchSchema = z.object({
  name: z.string().describe("Of the tool or agent, whichever the metric belongs to."),
  metric: finding.metric,
  percentile: finding.percentile,
});

const progress = watchSchema.extend({
  verdict: z.enum(["improved", "worsened", "unchanged", "too_early", "no_baseline"]),
  before: finding.before.describe("When the item was opened."),
  after: finding.after.describe("In the part of this review's week that came later."),
  evidence: finding.evidence,
});

export const actionItemSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    owner: z.string(),
    findingId: z.string().nullable(),
    opened: signed.extend({ week: z.string() }),
    closed: signed.extend({ week: z.string() }).nullable(),
  })
  .meta({ id: "ActionItem" });

export const notesSchema = z.object({
  text: z.string(),
  revision: z.int().describe("Counts the saves. The next one must quote it."),
  saved: signed.nullable(),
});

const meeting = z.object({
  format: z.literal(MEETING_FORMAT),
  week: z.string(),
  notes: notesSchema,
  actions: z
    .array(actionItemSchema.extend({ progress: progress.nullable() }))
    .describe("Opened by this week and not closed before it. Oldest first."),
  finalised: signed.extend({ version: z.int() }).nullable().describe("Null unless a snapshot."),
  versions: z.int().describe("How many snapshots the week has."),
});

export const reviewWithMeetingSchema = reviewSchema
  .extend({ meeting: meeting.nullable().describe("Null if the period is not a week.") })
  .meta({ id: "ReviewWithMeeting" });

export type ReviewWithMeeting = z.infer<typeof reviewWithMeetingSchema>;
export type Meeting = z.infer<typeof meeting>;
export type Notes = z.infer<typeof notesSchema>;
export type ActionItem = z.infer<typeof actionItemSchema>;
export type Watch = z.infer<typeof watchSchema>;
export type Progress = z.infer<typeof progress>;
