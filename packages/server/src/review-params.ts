/** Which period a review covers. Nothing here needs Node. */
import { weekNamed } from "@belay/insights";
import { z } from "zod";
import { optional, projectParams, seriesParams } from "./params.ts";

const MAX_DAYS = 92;
const [EARLIEST, LATEST] = [Date.UTC(2000, 0), Date.UTC(2200, 0)];

const WEEK = "must be an ISO week, such as 2027-W05, or a date in it, from 2000 to 2199";
const week = z
  .string()
  .trim()
  .toUpperCase()
  .refine(
    (name) => /^2[01]\d\d-(W\d\d|\d\d-\d\d)$/.test(name) && weekNamed(name, "UTC") !== undefined,
    WEEK,
  );

const { from, to } = seriesParams.shape;

export const reviewParams = projectParams
  .extend({ week: optional(week), from, to })
  .superRefine((query, context) => {
    const [name, message] = faultOf(query) ?? [];
    if (name) context.addIssue({ code: "custom", path: [name], message });
  });

function faultOf({ week, from, to }: { week?: string; from?: Date; to?: Date }) {
  if (!from && !to) return undefined;
  if (week) return ["week", 'must not be given with "from" or "to"'];
  if (!from) return ["from", 'must be given with "to"'];
  if (!to) return ["to", 'must be given with "from"'];
  if (from >= to) return ["from", 'must be earlier than "to"'];
  if (from.getTime() < EARLIEST) return ["from", "must not be before 2000"];
  if (to.getTime() > LATEST) return ["to", "must not be after 2199"];
  const days = (to.getTime() - from.getTime()) / 86_400_000;
  return days > MAX_DAYS ? ["to", `must be within ${MAX_DAYS} days of "from"`] : undefined;
}
