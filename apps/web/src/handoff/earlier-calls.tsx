import { formatCountOf } from "@belay/insights/numbers";
import type { HandoffDetail } from "@belay/store/views";
import { ChevronRight } from "lucide-react";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { indentJson } from "../trace/payload.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { CodeBlock, Labelled } from "../ui/code-block.tsx";
import { presentFields } from "../ui/field-list.tsx";

export function EarlierCalls({ calls }: { calls: HandoffDetail["earlierCalls"] }) {
  return (
    <Card aria-label="What the agent did and found" className="overflow-hidden">
      <CardHeader title="What the agent did and found">
        <p className="text-xs text-muted">{formatCountOf(calls.length, "earlier call")}</p>
      </CardHeader>
      {calls.map(({ tool, outcome, arguments: given, result }, index) => (
        <details key={index} open={index === calls.length - 1} className="group border-t">
          <summary
            data-step
            className="flex cursor-pointer list-none items-center gap-2 px-4 py-2 -outline-offset-2 hover:bg-wash/60"
          >
            <ChevronRight className="text-muted transition-transform group-open:rotate-90" />
            <span className="grow truncate">
              <span className="font-medium">{tool}</span>{" "}
              <span className="ml-1.5 font-mono text-xs text-muted group-open:hidden">{given}</span>
            </span>
            <MarkBadges marks={[{ kind: outcome }]} />
          </summary>
          <div className="grid auto-cols-fr gap-3 px-4 pt-1 pb-4 empty:hidden md:grid-flow-col">
            {presentFields({ Arguments: given, Result: result }).map(({ label, value }) => (
              <Labelled key={label} label={label}>
                <CodeBlock>{indentJson(value)}</CodeBlock>
              </Labelled>
            ))}
          </div>
        </details>
      ))}
    </Card>
  );
}
