import { MAX_DELAY_MS } from "../clock.ts";
import { nearest } from "../text.ts";

/** Checks the settings of one tool or strategy, and names it in the error. */
export class SettingsCheck {
  readonly #subject: string;

  constructor(subject: string) {
    this.#subject = subject;
  }

  that(holds: unknown, problem: string): void {
    if (!holds) throw new TypeError(`${this.#subject}: ${problem}.`);
  }

  /** A misspelt setting would otherwise leave its default in force without a word. */
  knownKeys(settings: object, known: readonly string[], prefix = ""): void {
    for (const key of Object.keys(settings)) {
      if (known.includes(key)) continue;
      const meant = nearest(key, known);
      this.that(
        false,
        `${prefix}${key} is not a setting${meant ? ` (did you mean ${meant}?)` : ""}`,
      );
    }
  }

  number(name: string, value: number | undefined, min: number, max = Number.MAX_VALUE): void {
    const range = max === Number.MAX_VALUE ? `of ${min} or more` : `from ${min} to ${max}`;
    const holds =
      value === undefined || (typeof value === "number" && value >= min && value <= max);
    this.that(holds, `${name} must be a number ${range}, not ${describe(value)}`);
  }

  count(name: string, value: number | undefined): void {
    const holds = value === undefined || (Number.isInteger(value) && value >= 1);
    this.that(holds, `${name} must be a whole number of 1 or more, not ${describe(value)}`);
  }

  delay(name: string, value: number | undefined, min = 0): void {
    this.number(name, value, min, MAX_DELAY_MS);
  }

  oneOf(name: string, value: unknown, allowed: readonly string[]): void {
    const holds = allowed.some((word) => word === value);
    this.that(
      holds,
      `${name} must be one of ${allowed.map(describe).join(", ")}, not ${describe(value)}`,
    );
  }
}

function describe(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** Like a spread, except that `undefined` leaves the default in place. */
export function withDefaults<Settings extends object>(
  defaults: Settings,
  given: Partial<Settings> = {},
): Settings {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(stated) };
}
