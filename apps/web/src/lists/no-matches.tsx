import { formatCount } from "@belay/insights/numbers";
import { SCAN_LIMIT_SPANS } from "@belay/store/views";
import { ArrowRight, ScanSearch, SearchX } from "lucide-react";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { href, type Search } from "../url/href.ts";
import type { ListPlace } from "./drawer/stops.ts";
import { filterKeys, type ListNoun } from "./filters/facets.ts";

const ORIGINS: Record<ListNoun, string> = {
  trace: "A trace appears when its first span arrives.",
  call: "A call appears when a trace has a span for a tool.",
  session: "A session groups the traces that share a gen_ai.conversation.id.",
};

export function NoMatches({ noun, search }: { noun: ListNoun; search: Search }) {
  const { project, range, from, to, cursor, ...rest } = search;
  const isFiltered = filterKeys(noun).some((key) => search[key]);
  const isBounded = Boolean(from || to || (range && range !== "all"));
  if (!isFiltered && !isBounded && !cursor) {
    return (
      <Card>
        <EmptyState icon={SearchX} title={`No ${noun}s yet`}>
          {ORIGINS[noun]}
        </EmptyState>
      </Card>
    );
  }
  const link = (label: string, kept: Search) => (
    <ButtonLink href={href(`/${noun}s`, { project, ...kept })}>{label}</ButtonLink>
  );
  const actions = (
    <>
      {cursor && link("Back to the newest", { ...search, cursor: undefined })}
      {isBounded && link("Look in all time", rest)}
      {isFiltered && link("Clear the filters", { range, from, to })}
    </>
  );
  return (
    <Card>
      <EmptyState
        icon={SearchX}
        title={`No ${cursor ? "older " : ""}${noun}s match`}
        actions={actions}
      >
        {search.q && !search.payload
          ? "Search reads each trace's summary. To look in arguments and results too, use the Payload filter."
          : "Try a wider range or fewer filters."}
      </EmptyState>
    </Card>
  );
}

/** `place` is the page on which the search goes on. */
export function ScanNotice({ place, reached }: { place: ListPlace; reached: string }) {
  return (
    <Card className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
      <ScanSearch className="text-muted max-sm:hidden" />
      <p className="min-w-56 flex-1">
        <span className="font-medium">Searched back to {reached}.</span>{" "}
        <span className="text-muted">
          One search reads up to {formatCount(SCAN_LIMIT_SPANS)} spans, so there may be older
          matches.
        </span>
      </p>
      <ButtonLink href={href(place.path, place.search)}>
        Search further <ArrowRight />
      </ButtonLink>
    </Card>
  );
}
