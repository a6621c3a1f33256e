import { formatCountOf } from "@belay/insights/numbers";
import { Bot, type LucideIcon, UserRound } from "lucide-react";
import { Card } from "../../ui/card.tsx";
import { Prose } from "../detail/clipped-text.tsx";
import type { Clipped } from "../payload.ts";
import type { Gap } from "./abridge.ts";
import type { Story, StoryStep } from "./story.ts";
import { type Opening, StoryLine } from "./story-line.tsx";

export function StoryView({ story, ...opening }: Opening & { story: Story }) {
  const { request, steps, response, isFinished } = story;
  if (!request && steps.length === 0) {
    return (
      <Card className="p-4 text-muted">
        This trace has no model turns or tool calls. Its spans are in the waterfall.
      </Card>
    );
  }
  return (
    <Card className="divide-y">
      <Saying icon={UserRound} label="Request" saying={request} />
      {steps.length > 0 && (
        <ol aria-label="Steps" className="divide-y">
          {steps.map((step, index) => (
            <li key={index} className="px-2 py-1.5">
              {"omitted" in step ? (
                <Omitted {...step} noun="step" />
              ) : (
                <StepView step={step} {...opening} />
              )}
            </li>
          ))}
        </ol>
      )}
      <Saying icon={Bot} label={isFinished ? "Response" : "Latest reply"} saying={response} />
    </Card>
  );
}

const ASIDE = "pr-2 pb-1 pl-7.5 text-muted wrap-anywhere";

function StepView({ step, ...opening }: Opening & { step: StoryStep }) {
  return (
    <>
      {step.turn && <StoryLine line={step.turn} kind="model" {...opening} />}
      {step.said && <p className={`${ASIDE} max-w-4xl`}>{step.said}</p>}
      {step.calls.map((call, index) =>
        "omitted" in call ? (
          <Omitted key={index} {...call} noun="call" />
        ) : (
          <StoryLine key={call.spanId} line={call} kind="call" {...opening} />
        ),
      )}
      {step.asked.map((call, index) => (
        <p key={index} className={ASIDE}>
          Asked for <code className="text-xs text-ink">{call}</code>, which has no span.
        </p>
      ))}
    </>
  );
}

function Omitted({ omitted, noun }: Gap & { noun: string }) {
  return (
    <p className={`${ASIDE} pt-1 text-xs`}>
      {formatCountOf(omitted, `more ${noun}`)}, in the waterfall
    </p>
  );
}

interface SayingProps {
  icon: LucideIcon;
  label: string;
  saying: Clipped | undefined;
}

function Saying({ icon: Icon, label, saying }: SayingProps) {
  return (
    <section aria-label={label} className="px-4 py-3">
      <h2 className="flex items-center gap-2 font-medium">
        <Icon className="text-muted" /> {label}
        {!saying && <span className="font-normal text-muted">None recorded</span>}
      </h2>
      {saying && (
        <div className="mt-1 max-w-4xl pl-5.5">
          <Prose {...saying} />
        </div>
      )}
    </section>
  );
}
