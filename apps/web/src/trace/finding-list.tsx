import { formatCount, formatCountOf } from "@belay/insights/numbers";
import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { tint } from "../ui/badge.tsx";
import { Card } from "../ui/card.tsx";
import type { Findings } from "./findings.ts";

const FIRST_ERRORS = 3;
const ROW = "flex w-full cursor-pointer items-start gap-2 px-4 py-2 text-left -outline-offset-2";
const WORDS = "flex min-w-0 grow gap-x-3 @max-2xl:flex-col";

export function FindingList({
  findings,
  onOpen,
}: {
  findings: Findings;
  onOpen(spanId: string): void;
}) {
  const { flags, errors, errorCount } = findings;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? errors : errors.slice(0, FIRST_ERRORS);
  return (
    <>
      {flags.length > 0 && (
        <section aria-label="Flags" className="flex flex-col gap-1.5">
          {flags.map(({ spanId, kind, title, text }) => (
            <button
              key={`${spanId} ${title}`}
              type="button"
              data-step
              onClick={() => onOpen(spanId)}
              style={tint(LOOKS[kind].color)}
              className={`${ROW} rounded-lg tinted py-2.5 [&_svg]:mt-0.75`}
            >
              <MarkIcon kind={kind} />
              <span className={WORDS}>
                <span className="shrink-0 font-medium">{title}</span>{" "}
                <span className="text-ink wrap-anywhere">{text}</span>
              </span>
              <ArrowRight />
            </button>
          ))}
        </section>
      )}
      {errors.length > 0 && (
        <Card aria-label="Errors" className="divide-y overflow-hidden">
          {shown.map(({ spanId, kind, title, text, ending }) => (
            <button
              key={spanId}
              type="button"
              data-step
              onClick={() => onOpen(spanId)}
              className={`${ROW} hover:bg-wash/60 [&_svg]:mt-0.75`}
            >
              <MarkIcon kind={kind} />
              <span className={WORDS}>
                <span className="shrink-0 truncate font-medium @2xl:max-w-1/2">{title}</span>{" "}
                <span className="truncate text-muted">{text}</span>
              </span>
              <span className="shrink-0 text-xs leading-5 text-muted @max-md:sr-only">
                {ending}
              </span>
              <ArrowRight className="text-faint" />
            </button>
          ))}
          {errors.length > FIRST_ERRORS && (
            <button
              type="button"
              aria-expanded={showsAll}
              onClick={() => setShowsAll(!showsAll)}
              className={`${ROW} pl-9.5 text-xs text-muted hover:bg-wash/60`}
            >
              {!showsAll && formatCountOf(errorCount - FIRST_ERRORS, "more error")}
              {showsAll && "Show fewer"}
              {showsAll &&
                errorCount > errors.length &&
                ` (the waterfall has all ${formatCount(errorCount)})`}
            </button>
          )}
        </Card>
      )}
    </>
  );
}
