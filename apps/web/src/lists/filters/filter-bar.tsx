"use client";

import type { FilterOptions } from "@belay/store/views";
import clsx from "clsx";
import { ChevronDown, ListFilter, X } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import { Progress } from "../../ui/progress.tsx";
import type { Search } from "../../url/href.ts";
import { useNavigate } from "../../url/use-navigate.ts";
import { describeFilter } from "./describe-filter.ts";
import { type Facet, facetsOf, filterKeys, keysOf, type ListNoun } from "./facets.ts";
import { FilterPopover, type FilterPopoverProps } from "./filter-popover.tsx";
import { SearchBox } from "./search-box.tsx";

/** The filters that are on show before they are set. */
const PINNED: Record<ListNoun, string[]> = {
  trace: ["agent", "tool", "outcome"],
  call: ["tool", "outcome", "failure"],
  session: ["agent", "feedback"],
};

interface FilterBarProps {
  noun: ListNoun;
  search: Search;
  names: FilterOptions;
  /** The message of the error group that the URL names by its id. */
  errorMessage: string | undefined;
}

const without = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, undefined]));

export function FilterBar({ noun, search, names, errorMessage }: FilterBarProps) {
  const { pending, setSearch } = useNavigate();
  const onChange = (change: Search) => setSearch({ ...search, ...change });
  const shared = { noun, search, names, onChange };
  const settingOf = (facet: Facet) =>
    (facet.key === "errorGroup" && errorMessage) || describeFilter(facet, search);
  const isPinned = (facet: Facet) => PINNED[noun].includes(facet.key);
  const facets = facetsOf(noun);
  const shown = [
    ...facets.filter(isPinned),
    ...facets.filter((facet) => !isPinned(facet) && settingOf(facet)),
  ];
  return (
    <search className="flex flex-wrap items-center gap-2">
      <SearchBox noun={noun} search={search} />
      {shown.map((facet) => (
        <Chip key={facet.key} {...shared} facet={facet} value={settingOf(facet)} />
      ))}
      <FilterPopover {...shared}>
        <Button>
          <ListFilter className="text-muted" /> Filter
        </Button>
      </FilterPopover>
      {filterKeys(noun).some((key) => search[key]) && (
        <button
          type="button"
          onClick={() => onChange(without(filterKeys(noun)))}
          className="h-8 cursor-pointer rounded-md px-1.5 text-muted hover:text-ink"
        >
          Clear
        </button>
      )}
      <Progress pending={pending} />
    </search>
  );
}

type ChipProps = Omit<FilterPopoverProps, "children"> & { facet: Facet; value: string | undefined };

const PART = "flex cursor-pointer items-center gap-1.5 rounded-[inherit] text-muted hover:text-ink";

function Chip({ value, ...popover }: ChipProps) {
  const { facet, onChange } = popover;
  return (
    <span
      className={clsx(
        "flex h-8 max-w-full rounded-md border sm:max-w-96",
        value ? "border-focus/35 bg-focus/6" : "bg-surface max-sm:hidden",
      )}
    >
      <FilterPopover {...popover}>
        <button
          type="button"
          title={value}
          className={clsx(PART, "min-w-0 pl-2.5 whitespace-nowrap", !value && "pr-2")}
        >
          {facet.label}{" "}
          {value ? <span className="truncate font-medium text-ink">{value}</span> : <ChevronDown />}
        </button>
      </FilterPopover>
      {value && (
        <button
          type="button"
          aria-label={`Remove the filter: ${facet.label}`}
          onClick={() => onChange(without(keysOf(facet)))}
          className={clsx(PART, "px-2")}
        >
          <X />
        </button>
      )}
    </span>
  );
}
