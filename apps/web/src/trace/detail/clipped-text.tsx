import { formatCountOf } from "@belay/insights/numbers";
import { CodeBlock, Labelled } from "../../ui/code-block.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import type { Clipped } from "../payload.ts";

export function Payload({ label, text, omitted }: Clipped & { label: string }) {
  return (
    <Labelled label={label} aside={<CopyButton what={label.toLowerCase()} text={text} />}>
      <CodeBlock>{text}</CodeBlock>
      <Omission omitted={omitted} />
    </Labelled>
  );
}

/** Past this a text may scroll, and so takes the focus. */
const SHORT_TEXT = /^.{0,300}$/;

export function Prose({ text, omitted }: Clipped) {
  return (
    <>
      <div
        tabIndex={SHORT_TEXT.test(text) ? undefined : 0}
        className="max-h-80 overflow-y-auto whitespace-pre-wrap wrap-anywhere"
      >
        {text}
      </div>
      <Omission omitted={omitted} />
    </>
  );
}

function Omission({ omitted }: Pick<Clipped, "omitted">) {
  if (omitted === 0) return null;
  return (
    <p className="mt-1 font-sans text-xs text-muted">
      Cut by {formatCountOf(omitted, "character")}. The trace's JSON has all of it.
    </p>
  );
}
