import type { Recommendation } from "@belay/insights/tuner";
import { Check } from "lucide-react";
import { Badge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { href, type Search } from "../url/href.ts";
import { SETTING_KEYS, searchOf } from "./fields.ts";

interface RecommendationsProps {
  recommendations: readonly Recommendation[];
  isWrite: boolean;
  search: Search;
}

export function Recommendations({ recommendations, isWrite, search }: RecommendationsProps) {
  return (
    <Card aria-label="Recommended">
      <CardHeader title="Recommended" />
      {recommendations.length === 0 && (
        <p className="px-4 pb-4 text-muted">
          {isWrite
            ? "Nothing, for a write. A tighter timeout makes unknown outcomes, and a longer one has no record to go by."
            : "Nothing. In these calls, no change that the tuner tried shows a clear gain without a loss elsewhere."}
        </p>
      )}
      {recommendations.map(({ title, why, settings, code }) => {
        const proposed = searchOf(settings);
        const isShown = SETTING_KEYS.every((key) => proposed[key] === search[key]);
        return (
          <article key={title} className="flex flex-col gap-2 border-t px-4 py-3">
            <div className="flex min-h-8 items-center justify-between gap-3">
              <h3 className="font-medium wrap-anywhere">{title}</h3>
              {isShown ? (
                <Badge>
                  <Check /> Shown
                </Badge>
              ) : (
                <ButtonLink href={href("", { ...search, ...proposed })} scroll={false}>
                  Try<span className="sr-only">: {title}</span>
                </ButtonLink>
              )}
            </div>
            <p className="text-muted wrap-anywhere">{why}</p>
            <CodeBlock>{code}</CodeBlock>
          </article>
        );
      })}
    </Card>
  );
}
