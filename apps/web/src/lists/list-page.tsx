import { formatCount, formatCountOf } from "@belay/insights/numbers";
import { callsParams } from "@belay/server/list-params";
import type { CallsQuery, ListCount, ListPage } from "@belay/store/views";
import type { ReactNode } from "react";
import { explainOrThrow } from "../data/problem.ts";
import { ImportButton } from "../import/import-button.tsx";
import { chooseRange, describeRange, extentOf } from "../range/choose-range.ts";
import { ExpiryNote } from "../range/expiry-note.tsx";
import { RANGE_KEYS } from "../range/presets.ts";
import { RangePicker } from "../range/range-picker.tsx";
import { EmptyProject } from "../shell/empty-project.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { Card } from "../ui/card.tsx";
import { Pager } from "../ui/pager.tsx";
import { parseParams } from "../url/parse.ts";
import { DRAWER_KEYS, type ListPlace, type Stop } from "./drawer/stops.ts";
import { renderDrawer } from "./drawer/trace-drawer.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { filterKeys, type ListNoun } from "./filters/facets.ts";
import { FilterBar } from "./filters/filter-bar.tsx";
import { LiveTail } from "./live-tail.tsx";
import { NoMatches, ScanNotice } from "./no-matches.tsx";

export const listKeys = (noun: ListNoun) => [
  ...RANGE_KEYS,
  ...filterKeys(noun),
  ...DRAWER_KEYS,
  "cursor",
  "live",
];

interface List<Row> {
  noun: ListNoun;
  title: string;
  read(query: CallsQuery): Promise<ListPage & { rows: Row[] }>;
  count(query: CallsQuery): Promise<ListCount>;
  table(rows: Row[], place: ListPlace): ReactNode;
  /** Absent where a row does not open a trace. */
  stopOf?(row: Row): Stop;
}

/** New rows of a live list glow for a moment. */
const GLOW =
  "[&_tbody_tr]:transition-colors [&_tbody_tr]:duration-1000 [&_tbody_tr:hover]:duration-0 [&_tbody_tr]:starting:bg-focus/15";

export async function renderList<Row>(context: PageContext, list: List<Row>) {
  const { queries, project, projects, search, time } = context;
  if (!extentOf(projects, project)) return <EmptyProject {...context} />;

  const { noun, title, stopOf } = list;
  const range = chooseRange(search, "all", Date.now());
  const query = { ...parseParams(callsParams, search), from: range.from, to: range.to };
  const [page, names, errorMessage] = await Promise.all([
    list.read(query),
    queries.getFilterOptions({ project }),
    messageOf(context, query.errorGroup),
  ]);
  const { rows, nextCursor, scanStoppedAt } = page;
  const counter = counterOf(list, query, page);

  const place = { path: `/${noun}s`, search };
  const { trace, span, ...closed } = search;
  // A cursor belongs to one list, so any change of filter starts from the newest row.
  const { cursor, ...filters } = closed;
  const exported = {
    ...filters,
    range: undefined,
    live: undefined,
    from: page.from ?? undefined,
    to: page.to ?? undefined,
  };
  return (
    <>
      <PageHeader title={title} subtitle={counter && <Matches noun={noun} counter={counter} />}>
        <LiveTail search={search} />
        <RangePicker range={range} label={describeRange(range, time)} search={filters} />
        <ImportButton terse />
        <ExportMenu noun={noun} filters={exported} />
      </PageHeader>
      <FilterBar noun={noun} search={filters} names={names} errorMessage={errorMessage} />
      <ExpiryNote context={context} from={range.from} />
      {rows.length > 0 && (
        <Card data-list className={search.live && GLOW}>
          {list.table(rows, place)}
        </Card>
      )}
      {rows.length === 0 && !scanStoppedAt && <NoMatches noun={noun} search={closed} />}
      {scanStoppedAt && nextCursor && (
        <ScanNotice
          place={{ ...place, search: { ...closed, cursor: nextCursor } }}
          reached={time.moment(scanStoppedAt)}
        />
      )}
      {rows.length > 0 && (
        <Pager
          path={place.path}
          search={closed}
          nextCursor={scanStoppedAt ? null : nextCursor}
          order="newest"
        >
          {formatCountOf(rows.length, noun)}
        </Pager>
      )}
      {stopOf && renderDrawer({ project, place, stops: rows.map(stopOf), nextCursor })}
    </>
  );
}

/** A search of the spans is not run twice, so only its first page can say how many it found. */
function counterOf<Row>(list: List<Row>, query: CallsQuery, page: ListPage & { rows: Row[] }) {
  const isScan = Boolean(query.attribute || query.payload);
  const seen = { count: page.rows.length, exact: page.nextCursor === null };
  if (!query.cursor && (seen.exact || isScan)) return async () => seen;
  return isScan ? undefined : () => list.count(query);
}

async function messageOf({ queries, project }: PageContext, errorGroup: number | undefined) {
  if (errorGroup === undefined) return undefined;
  const { calls } = await queries.listCalls({ project, errorGroup, limit: 1 });
  return calls[0]?.errorGroup ?? undefined;
}

interface MatchesProps {
  noun: string;
  counter(): Promise<Pick<ListCount, "count" | "exact">>;
}

/** Only this waits for the count, so the table is rendered while the database works. */
async function Matches({ noun, counter }: MatchesProps) {
  const counted = await counter().catch(explainOrThrow);
  // The database has gone since the rows were read. They are still worth showing.
  if (!("count" in counted)) return null;
  const { count, exact } = counted;
  const atLeast = count > 0 ? `${formatCount(count)}+ ${noun}s` : "None so far";
  return (
    <span role="status" data-testid="match-count" className="tabular-nums">
      {exact ? formatCountOf(count, noun) : atLeast}
    </span>
  );
}
