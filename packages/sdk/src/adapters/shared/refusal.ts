import type { StandardSchemaV1 } from "@standard-schema/spec";
import { parseArgumentText } from "../../arguments/parse-text.ts";
import { plainSchema } from "../../arguments/plain-schema.ts";
import { isRecord } from "../../json.ts";

const MAX_CAUSES = 4;

/** Arguments that a library would not take. A call with them ends as `invalid`, and runs nothing. */
export class Refusal {
  readonly issues: readonly StandardSchemaV1.Issue[];
  readonly #given: unknown;

  /** `error` is what the library's parser threw, or a schema's failed result. */
  constructor(given: unknown, error: unknown) {
    const problem = typeof given === "string" && error instanceof SyntaxError && textProblem(given);
    this.issues = problem ? [problem] : (issuesIn(error) ?? [{ message: messageOf(error) }]);
    this.#given = given;
  }

  /** Undefined if the text is JSON, or only harmlessly wrapped. */
  static ofText(text: string): Refusal | undefined {
    const problem = textProblem(text);
    return problem && new Refusal(text, { issues: [problem] });
  }

  /** The span records what the model sent. */
  toJSON(): unknown {
    return this.#given;
  }
}

/** The library has checked a wrapped tool's arguments already, by its own rules. */
export const unlessRefused = plainSchema<unknown, unknown>((value) =>
  value instanceof Refusal ? { issues: value.issues } : { value },
);

function textProblem(text: string) {
  return parseArgumentText(text).problem;
}

function issuesIn(error: unknown, depth = 0): StandardSchemaV1.Issue[] | undefined {
  if (!isRecord(error) || depth > MAX_CAUSES) return undefined;
  const issues = Array.isArray(error) ? error : error.issues;
  if (Array.isArray(issues) && issues.length > 0 && issues.every(isIssue)) return issues;
  return issuesIn(error.cause ?? error.originalError, depth + 1);
}

function isIssue(issue: unknown): issue is StandardSchemaV1.Issue {
  return isRecord(issue) && typeof issue.message === "string";
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
