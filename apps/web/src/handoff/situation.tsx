import type { HandoffDetail } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { Card } from "../ui/card.tsx";
import { CodeBlock, Labelled } from "../ui/code-block.tsx";
import { Notice } from "../ui/notice.tsx";
import { accountOf } from "./wording.ts";

/** What went wrong and what was wanted, with any later news first. */
export function Situation({ handoff, time }: { handoff: HandoffDetail; time: TimeFormat }) {
  const { kind, contradicted, supersededAt, resolution, failure, request } = handoff;
  const { headline, advice } = accountOf(handoff);
  return (
    <>
      {contradicted && (
        <Notice kind="error" title="A later result contradicts the resolution">
          The job may have been done twice, or not at all. See the history, and check the other
          system.
        </Notice>
      )}
      {supersededAt && (
        <Notice kind="caution" title="The same write has since succeeded">
          Another call made it on {time.moment(supersededAt)}. Doing it by hand may do it twice.
        </Notice>
      )}
      <Card aria-label="What went wrong" className="flex flex-col gap-3 p-4">
        <div>
          <h2 className="text-base font-semibold">{resolution ? "What went wrong" : headline}</h2>
          {!resolution && !supersededAt && <p className="mt-0.5 text-muted">{advice}</p>}
        </div>
        {failure && (
          <Labelled
            label={kind === "run" ? "Why it stopped" : "Error"}
            aside={kind !== "run" && <MarkBadges marks={[{ kind: failure.mode }]} />}
          >
            <CodeBlock>{failure.message || "No message"}</CodeBlock>
          </Labelled>
        )}
        {request && (
          <Labelled label="The user asked">
            <blockquote className="whitespace-pre-wrap border-l-2 pl-3 wrap-anywhere">
              {request}
            </blockquote>
          </Labelled>
        )}
      </Card>
    </>
  );
}
