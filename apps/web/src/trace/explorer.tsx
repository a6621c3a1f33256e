"use client";

import { formatCountOf } from "@belay/insights/numbers";
import { useSearchParams } from "next/navigation";
import { Tabs } from "radix-ui";
import { type KeyboardEvent, useRef, useState } from "react";
import { CopyButton } from "../ui/copy-button.tsx";
import { Details } from "./detail/details.tsx";
import type { SpanDetail } from "./detail/span-detail.ts";
import { FindingList } from "./finding-list.tsx";
import type { Findings } from "./findings.ts";
import type { TraceRef } from "./links.ts";
import { lineOf } from "./steps/line-of.ts";
import type { Story } from "./steps/story.ts";
import { StoryView } from "./steps/story-view.tsx";
import { WaterfallPane } from "./waterfall/waterfall-pane.tsx";
import type { WaterfallRow } from "./waterfall/waterfall-rows.ts";

interface ExplorerProps {
  trace: TraceRef;
  story: Story;
  findings: Findings;
  rows: readonly WaterfallRow[] | undefined;
  /** Of the span that the link names, or else of the first error. */
  firstDetail: SpanDetail;
  /** A span that the link names and the trace lacks. */
  absentId: string | undefined;
}

interface Place {
  view: string;
  /** The selected row. */
  key: string | undefined;
}

const VIEWS = { steps: "Steps", waterfall: "Waterfall" };
const SPAN_ID = /^[0-9a-f]{16}/;

export function Explorer({ trace, story, findings, rows, firstDetail, absentId }: ExplorerProps) {
  const placeOf = (key: string | undefined, view: string | null): Place => {
    const hasSteps = key ? lineOf(story, key) : story.request || story.steps.length > 0;
    return { key, view: hasSteps && view !== "waterfall" ? "steps" : "waterfall" };
  };
  // After the back button, the URL is newer than the page that the router has kept.
  const search = useSearchParams();
  const [place, setPlace] = useState(() => {
    const linked = search.get("span");
    return placeOf(linked === absentId ? undefined : spanOf(linked), search.get("t_view"));
  });
  // Safari refuses a page that rewrites its URL as fast as a held key repeats. A timer will not
  // do: a rewrite that comes after a link was followed cancels the navigation.
  const isKeyHeld = useRef(false);
  function go(to: Place) {
    setPlace(to);
    if (!isKeyHeld.current) writeUrl(to);
  }
  function onKeyDown({ repeat }: KeyboardEvent) {
    isKeyHeld.current = repeat;
  }
  function release() {
    if (isKeyHeld.current) writeUrl(place);
    isKeyHeld.current = false;
  }

  const { view, key } = place;
  const spanId = spanOf(key);
  const openLine = spanId && lineOf(story, spanId);
  const select = (to: string | undefined) => go({ view, key: to });
  return (
    <>
      <FindingList findings={findings} onOpen={(id) => go(placeOf(id, view))} />
      <Tabs.Root
        value={view}
        onValueChange={(to) => go({ view: to, key })}
        onKeyDownCapture={onKeyDown}
        onKeyUp={release}
        onBlur={release}
      >
        <div className="mb-3 flex items-center justify-between gap-3">
          <Tabs.List
            aria-label="View"
            className="flex h-8 gap-0.5 rounded-md border bg-surface p-0.5"
          >
            {Object.entries(VIEWS).map(([value, label]) => (
              <Tabs.Trigger
                key={value}
                value={value}
                className="cursor-pointer rounded-sm px-2.5 font-medium text-muted hover:text-ink aria-selected:bg-ink/6 aria-selected:text-ink"
              >
                {label}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <p className="flex min-w-0 items-center gap-1.5 text-xs whitespace-nowrap text-muted">
            {formatCountOf(trace.spanCount, "span")} ·
            <code className="truncate @max-2xl:max-w-16">{trace.traceId}</code>
            <CopyButton what="trace id" text={trace.traceId} />
          </p>
        </div>
        <Tabs.Content value="steps" tabIndex={-1} className="outline-none">
          <StoryView story={story} openId={openLine} onOpen={select}>
            {openLine && (
              <Details key={openLine} trace={trace} spanId={openLine} given={firstDetail} />
            )}
          </StoryView>
        </Tabs.Content>
        <Tabs.Content value="waterfall" tabIndex={-1} className="outline-none">
          <WaterfallPane
            trace={trace}
            rows={rows}
            selectedKey={key ?? firstDetail.spanId}
            onSelect={select}
          >
            <Details
              trace={trace}
              spanId={spanId ?? firstDetail.spanId}
              given={firstDetail}
              titled
            />
          </WaterfallPane>
        </Tabs.Content>
      </Tabs.Root>
    </>
  );
}

/** The key of a skip or a wait starts with the id of the span that records it. */
const spanOf = (key: string | null | undefined) => key?.match(SPAN_ID)?.[0];

/** Other parameters stay, as they may be those of the list beneath a drawer. */
function writeUrl({ view, key }: Place): void {
  const url = new URL(location.href);
  const state = { span: spanOf(key), t_view: view === "waterfall" && view };
  for (const [name, value] of Object.entries(state)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
}
