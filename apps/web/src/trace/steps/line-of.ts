import type { Story } from "./story.ts";

/** The id of the line that opens to show this span, if the story has one. */
export function lineOf({ steps }: Story, spanId: string): string | undefined {
  return steps
    .flatMap((step) => ("omitted" in step ? [] : [step.turn, ...step.calls]))
    .flatMap((line) => (line && "holds" in line ? line : []))
    .find(({ holds }) => holds.includes(spanId))?.spanId;
}
