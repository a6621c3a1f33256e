import type { BlockContent } from "mdast";
import type { Meeting } from "../meeting/schema.ts";
import { describeProgress, historyOf, VERDICTS } from "../meeting/wording.ts";
import { paragraph, section, table } from "./nodes.ts";
import type { Writer } from "./writer.ts";

export function actionItems({ actions, week }: Meeting, { cite }: Writer) {
  const rows = actions.map(({ progress, ...item }) => [
    item.title,
    item.owner,
    [...(item.closed ? [] : ["Open"]), ...historyOf(item, week)].join(". "),
    progress
      ? [`${VERDICTS[progress.verdict]}; `, cite(describeProgress(progress), progress.evidence)]
      : "",
  ]);
  return section("Action items", table(["Action", "Owner", "State", "Metric"], rows));
}

/** Notes are plain text, so they keep their lines and nothing in them is markup. */
export function notes({ notes }: Meeting): BlockContent[] {
  const lines = notes.text.split("\n").map((line) => line.trim());
  return section("Notes", lines.filter(Boolean).map(paragraph));
}
