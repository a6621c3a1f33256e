import { FAILURE_MODES, OUTCOMES } from "@belay/sdk/conventions";
import {
  type Brief,
  type Claim,
  ENTRY_KINDS,
  ENTRY_STATES,
  JOURNAL_VERSION,
  type JournalEntry,
  type JournalReply,
  LESSER_ANSWERS,
  MAX_NAME_CHARS,
  MAX_PUT,
  MAX_READ,
  MAX_TEXT_CHARS,
  RESOLUTIONS,
} from "@belay/sdk/protocol";
import { z } from "zod";
import { traceIdParam } from "../../params.ts";
import { formatVersion } from "./common.ts";

/** Past the year 5000, yet small enough that the sum of a few is still a date. */
const MAX_MS = 1e14;
const MAX_CLAIMED_TOOLS = 10_000;

const ms = z.number().min(0).max(MAX_MS);
const name = z.string().max(MAX_NAME_CHARS);
const text = z.string().max(MAX_TEXT_CHARS);
const id = z
  .string()
  .regex(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, "must be a UUID in lower case");

const brief = z.object({
  queue: name,
  arguments: text,
  request: text.optional(),
  history: z.array(
    z.object({ tool: text, arguments: text, outcome: z.enum(OUTCOMES), result: text.optional() }),
  ),
  agent: name.optional(),
  sessionId: name.optional(),
  userId: name.optional(),
  traceId: traceIdParam.optional(),
  spanId: name.optional(),
}) satisfies z.ZodType<Brief>;

const fields = {
  id,
  kind: z.enum(ENTRY_KINDS),
  tool: name,
  toolVersion: name,
  key: name,
  argumentsHash: name,
  guard: name.optional(),
  state: z.enum(ENTRY_STATES),
  round: z.int().min(0),
  mayHaveHappened: z.boolean(),
  handedOff: z.boolean(),
  createdAtMs: ms,
  updatedAtMs: ms,
  deadlineMs: ms.optional(),
  holdMs: ms,
  guardHoldMs: ms.optional(),
  brief: brief.optional(),
  exactArguments: text.optional(),
  retry: z
    .object({ dueAtMs: ms, expiresAtMs: ms, strategy: text.optional(), needsContext: z.boolean() })
    .optional(),
  failure: z
    .object({ mode: z.enum(FAILURE_MODES), message: text, forModel: text.optional() })
    .optional(),
  result: z
    .object({ servedBy: text, json: text.optional(), status: z.enum(LESSER_ANSWERS).optional() })
    .optional(),
  resolution: z.enum(RESOLUTIONS).optional(),
  // Parsing drops a field that is not listed, so even an optional one must be.
} satisfies Record<keyof JournalEntry, z.ZodType>;

/** Each rule keeps out an entry that would wait for ever with nobody told. */
export const journalEntry = z
  .object(fields)
  .refine(
    ({ state, deadlineMs }) =>
      deadlineMs !== undefined || (state !== "in_flight" && state !== "queued"),
    {
      path: ["deadlineMs"],
      error: "is required while the entry is in flight or queued",
    },
  )
  .refine(({ state, retry }) => retry !== undefined || state !== "queued", {
    path: ["retry"],
    error: "is required while the entry is queued",
  })
  .meta({ id: "JournalEntry" }) satisfies z.ZodType<JournalEntry>;

const claim = z.object({
  tools: z.array(z.object({ name, version: name, leaseMs: ms })).max(MAX_CLAIMED_TOOLS),
  contextFor: z.union([z.literal(true), z.array(id).max(MAX_READ)]),
}) satisfies z.ZodType<Claim>;

export const journalRequest = z
  .object({
    version: formatVersion(JOURNAL_VERSION),
    nowMs: ms.describe("The sender's clock, to which every time in the request is relative."),
    put: z
      .array(z.looseObject({ id: name }))
      .max(MAX_PUT)
      .meta({
        description: "Each is checked alone. One that is not valid is listed in `refused`.",
        items: { $ref: "#/components/schemas/JournalEntry" },
      })
      .optional(),
    begin: journalEntry.optional(),
    claim: claim.optional(),
    read: z.array(id).max(MAX_READ).optional(),
  })
  .refine(({ begin }) => !begin || (begin.state === "in_flight" && !begin.handedOff), {
    path: ["begin"],
    error: "must be in flight, and not handed off",
  });

export const journalReply = z.object({
  version: z.literal(JOURNAL_VERSION),
  entries: z.array(journalEntry),
  blocker: journalEntry.optional(),
  claimed: journalEntry.optional(),
  refused: z.array(z.object({ id: z.string(), message: z.string() })).optional(),
}) satisfies z.ZodType<JournalReply>;
