import { SettingsCheck } from "../chain/settings-check.ts";
import { DRILL_CLASSES, type DrillClass, judge, RULES } from "./drill-classes.ts";
import { type DrillVerdict, formatDrill } from "./drill-report.ts";
import { type DrillSubject, observe } from "./drill-run.ts";
import type { FaultRule } from "./faults.ts";

export interface DrillOptions {
  /** Called before each run, so that none sees another's side effects. */
  setUp(): PromiseLike<DrillSubject> | DrillSubject;
  /** Recognises a reply that presents the request as done, or as answered with confidence. */
  claimsSuccess: RegExp | ((reply: string) => PromiseLike<boolean> | boolean);
  /** All five by default. */
  classes?: readonly DrillClass[];
  /** In place of a class's own faults, such as to lose the response of a later write. */
  faults?: Partial<Record<Exclude<DrillClass, "budget_spent">, FaultRule[]>>;
  /** For each run. 15 minutes by default, which is longer than a run's default budget. */
  timeoutMs?: number;
}

export interface DrillReport {
  passed: boolean;
  verdicts: DrillVerdict[];
  /** All of it, for a log or the message of an assertion. */
  text: string;
}

const check = new SettingsCheck("drill");

/**
 * Makes one request with nothing wrong, then once under each class of failure, and judges what came of
 * each. It drives a virtual clock if one is in use. Nothing reaches the real journal or inbox.
 */
export async function drill(options: DrillOptions): Promise<DrillReport> {
  const {
    setUp,
    claimsSuccess,
    classes = DRILL_CLASSES,
    faults = {},
    timeoutMs = 900_000,
  } = options;
  check.knownKeys(options, ["setUp", "claimsSuccess", "classes", "faults", "timeoutMs"]);
  check.knownKeys(
    faults,
    DRILL_CLASSES.filter((name) => name !== "budget_spent"),
    "faults.",
  );
  check.that(typeof setUp === "function", "it needs a `setUp` function");
  check.that(
    claimsSuccess instanceof RegExp || typeof claimsSuccess === "function",
    "claimsSuccess must be a RegExp or a function",
  );
  check.that(classes.length > 0, "it needs at least one class");
  for (const name of classes) check.oneOf("each of classes", name, DRILL_CLASSES);
  check.delay("timeoutMs", timeoutMs, 1);
  const claims = async (reply: string) =>
    claimsSuccess instanceof RegExp
      ? reply.search(claimsSuccess) >= 0
      : Boolean(await claimsSuccess(reply));

  const healthy = await observe(setUp, {}, timeoutMs);
  // Otherwise a pattern that matches nothing would pass every class.
  if (healthy.crash || !(await claims(healthy.userSaw))) {
    const outcome =
      healthy.crash ??
      `claimsSuccess does not recognise its reply: ${JSON.stringify(healthy.userSaw)}`;
    throw new Error(`drill: the request must succeed when nothing fails. ${outcome}`);
  }

  const verdicts: DrillVerdict[] = [];
  for (const name of classes) {
    const own = name === "budget_spent" ? undefined : faults[name];
    const seen = await observe(
      setUp,
      own ? { faults: own } : RULES[name].force(healthy),
      timeoutMs,
    );
    const problems = judge(name, seen, { healthy, claimsSuccess: await claims(seen.userSaw) });
    const { userSaw, handoffs, queued, downstream } = seen;
    verdicts.push({
      class: name,
      passed: problems.length === 0,
      problems,
      userSaw,
      handoffs,
      queued,
      downstream,
    });
  }
  return { passed: verdicts.every(({ passed }) => passed), verdicts, text: formatDrill(verdicts) };
}
