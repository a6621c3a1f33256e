import type { Review } from "@belay/insights";
import { SlidersHorizontal } from "lucide-react";
import { searchOf } from "../tuner/fields.ts";
import { ButtonLink } from "../ui/button.tsx";
import { href } from "../url/href.ts";
import { toolHref } from "../url/named-href.ts";
import { Cite, Section } from "./section.tsx";

export function Timeouts({ review: { timeouts, project, from, to } }: { review: Review }) {
  return (
    <Section id="timeouts" title="Timeouts worth tuning" aside={timeouts.length === 0 && "None"}>
      {timeouts.map(({ tool, strategy, advice, trial }) => (
        <div
          key={JSON.stringify([tool, strategy])}
          className="flex items-center justify-between gap-4 border-t px-4 py-2.5"
        >
          <p className="min-w-0 wrap-anywhere">
            <Cite href={href("/calls", { project, tool, strategy, failure: "timeout", from, to })}>
              {strategy} of {tool}
            </Cite>
            <span className="block text-muted">{advice}</span>
          </p>
          <ButtonLink
            aria-label={`Tune ${strategy} of ${tool}`}
            href={href(`${toolHref(tool, {})}/tuner`, {
              project,
              from,
              to,
              ...(trial && searchOfTrial(trial)),
            })}
            className="print:hidden"
          >
            <SlidersHorizontal />
            Tune
          </ButtonLink>
        </div>
      ))}
    </Section>
  );
}

function searchOfTrial({
  policy,
  tier,
  timeoutMs,
}: NonNullable<Review["timeouts"][number]["trial"]>) {
  const unchanged = Array.from({ length: tier }, () => ({}));
  return { policy, ...searchOf({ strategies: [...unchanged, { timeoutMs }] }) };
}
