import { formatCountOf } from "@belay/insights/numbers";
import { Fragment } from "react";
import { Labelled } from "../../ui/code-block.tsx";
import { Prose } from "./clipped-text.tsx";
import type { Conversation } from "./messages.ts";

export function ConversationView({ label, messages, omitted }: Conversation) {
  return (
    <Labelled label={label}>
      <ol className="divide-y rounded-md border bg-surface">
        {messages.map(({ speaker, isData, ...text }, index) => (
          <Fragment key={index}>
            <li className="grid gap-x-4 px-3 py-2 @xl:grid-cols-[8rem_minmax(0,1fr)]">
              <span className="text-xs leading-5 text-muted wrap-anywhere">{speaker}</span>
              <div className={isData ? "font-mono text-xs leading-5" : undefined}>
                <Prose {...text} />
              </div>
            </li>
            {index === 0 && omitted > 0 && (
              <li className="px-3 py-2 text-xs text-muted">
                {formatCountOf(omitted, "more message")}, in the trace's JSON
              </li>
            )}
          </Fragment>
        ))}
      </ol>
    </Labelled>
  );
}
