import type {
  DataResult,
  FailedResult,
  InvalidResult,
  ItemSource,
  Staleness,
  ToolResult,
} from "../tool/result.ts";

export const MAX_PROBLEMS = 50;
const MAX_NAMED_KEYS = 200;
const AGE_UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function partialWording(result: DataResult<unknown>): string {
  return [
    `This result is incomplete: ${describeGap(result)}.`,
    result.attempts.findLast(({ failure }) => failure?.forModel)?.failure?.forModel,
    "Tell the user what is missing. Do not guess it, and do not present totals or comparisons as complete.",
  ]
    .filter(Boolean)
    .join(" ");
}

function describeGap({ missing, completeness, sources }: DataResult<unknown>): string {
  if (missing.length > 0) {
    const wanted = missing.length + (sources?.length ?? 0);
    return `nothing could be retrieved for ${missing.length} of ${wanted} items (${listKeys(missing)})`;
  }
  // Rounded down, so that 99.9% never reads as all of it.
  const percent = Math.min(99, Math.floor((completeness ?? 0) * 100 + 1e-9));
  const extent = completeness === undefined ? "part" : `about ${percent}%`;
  return `it covers only ${extent} of what was asked for`;
}

export function staleWording(
  { sources = [] }: { sources?: ItemSource[] },
  stale: Staleness,
): string {
  const staleKeys = sources.filter((source) => source.stale).map(({ key }) => key);
  const subject =
    staleKeys.length < sources.length ? `The data for ${listKeys(staleKeys)}` : "This data";
  const ages = new Set(sources.flatMap((source) => source.stale?.asOf.getTime() ?? []));
  const age = `${ages.size > 1 ? "up to " : ""}${describeDuration(stale.ageMs)}`;
  return `${subject} is not live: it is ${age} old (as of ${stale.asOf.toISOString()}). Tell the user how old it is, and do not present it as current.`;
}

export function weakGroundingWording(owner: string | undefined): string {
  const referral = owner
    ? `say that ${owner} can answer it`
    : "say that you do not know, and name who would";
  return `This result only weakly supports an answer. State only what it directly shows; for anything more, ${referral}.`;
}

export function cutWording(handle: string, pages: number, readerName: string): string {
  return `This result was too large, so it was cut: this is page 1 of ${pages}. Do not treat it as the whole. For more, call ${readerName} with {"handle":"${handle}","page":2}.`;
}

export const EMPTY_WORDING = "The lookup worked and found nothing. Say so; do not invent a result.";

export function failedWording(result: FailedResult): string {
  const { tool, missing, failure } = result;
  const subject = missing.length > 0 ? listKeys(missing) : "this information";
  return [
    failure.forModel,
    `The ${tool} call failed, so ${subject} could not be checked.`,
    "Tell the user what could not be checked. Do not answer from memory, and do not guess.",
    outlook(result),
  ]
    .filter(Boolean)
    .join(" ");
}

export function writeFailedWording({ tool, failure }: FailedResult): string {
  const reason = failure.forModel ? `${failure.forModel} ` : "";
  return `${reason}The ${tool} action was not carried out. Tell the user that it has not happened. Do not say or imply that it succeeded.`;
}

export function writeUnknownWording({ tool }: { tool: string }): string {
  return `It is not known whether the ${tool} action was carried out. Do not say or imply that it succeeded, or that it failed, and do not call it again. Tell the user that it is unconfirmed.`;
}

export function repeatWording({ status, repeat }: ToolResult): string {
  const details = repeat?.sameArguments ? "" : ", though perhaps with other details";
  return status === "failed" || status === "unknown"
    ? `The same action was requested earlier${details}, so this request was not sent.`
    : `This was already done earlier${details}, so it was not done again.`;
}

export function handedOffWording({ handoffId }: ToolResult): string {
  return `It has been handed to a person, with reference ${handoffId}. Tell the user that someone will follow up and that they need not ask again. Do not call it again, and do not say that it is done.`;
}

export const QUEUED_WORDING =
  "It has been queued, and will be tried again automatically. Tell the user that it is pending. Do not call it again, and do not say that it is done.";

export function invalidWording({ tool, problems }: InvalidResult): string {
  const cut =
    problems.length > MAX_PROBLEMS
      ? ` These are the first ${MAX_PROBLEMS} of ${problems.length} problems.`
      : "";
  return `The ${tool} call did not run.${cut} Fix every problem listed and call it again. If you do not have a valid value, ask the user for it.`;
}

export function needsInputWording({ status, tool }: ToolResult): string {
  return status === "invalid"
    ? `The ${tool} call did not run, and has now had invalid arguments several times in a row. Do not call it again. Ask the user for what it needs.`
    : `Access to ${tool} was refused. Do not call it again. Tell the user that it needs permission or a new sign-in.`;
}

/** A failure is called temporary only if every source's was, and lasting only if every one was. */
function outlook({ attempts, skipped, failure, action }: FailedResult): string | undefined {
  if (action === "handoff" || action === "queue_retry") return undefined;
  if (failure.forModel !== undefined && failure.mode === "permanent") return undefined;
  const lastModes = new Map(attempts.map((attempt) => [attempt.tier, attempt.failure?.mode]));
  const modes = [failure.mode, ...lastModes.values()].filter((mode) => mode !== undefined);
  const allWereTried = skipped.every(({ reason }) => reason === "condition");
  if (allWereTried && modes.every((mode) => mode === "permanent"))
    return "The same call will fail again.";
  if (modes.some((mode) => mode === "permanent" || mode === "partial")) return undefined;
  const when = failure.retryAfterMs ? `in ${describeDuration(failure.retryAfterMs)}` : "later";
  return `The failure is temporary, so the user can try again ${when}.`;
}

function listKeys(keys: readonly (string | number)[]): string {
  const named = keys.slice(0, MAX_NAMED_KEYS).map((key) => JSON.stringify(key));
  const more = keys.length - named.length;
  return named.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function describeDuration(ms: number): string {
  const [unit, unitMs] = AGE_UNITS.find(([, size]) => ms >= 2 * size) ?? ["second", 1000];
  const count = Math.round(ms / unitMs);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
