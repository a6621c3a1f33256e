"use client";

import clsx from "clsx";
import { CalendarDays, Check, ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { BUTTON } from "../ui/button.tsx";
import { FLOATING, UNDER_BUTTON } from "../ui/card.tsx";
import { Progress } from "../ui/progress.tsx";
import type { Search } from "../url/href.ts";
import { useNavigate } from "../url/use-navigate.ts";
import type { ChosenRange } from "./choose-range.ts";
import { CustomRangeForm } from "./custom-range-form.tsx";
import { PRESETS } from "./presets.ts";

interface RangePickerProps {
  range: ChosenRange;
  label: string;
  search: Search;
}

export function RangePicker({ range, label, search }: RangePickerProps) {
  const { pending, setSearch } = useNavigate();
  const choose = (choice: Search) =>
    setSearch({ ...search, range: undefined, from: undefined, to: undefined, ...choice });
  return (
    // The key closes the popover once a new range has loaded.
    <Popover.Root key={label}>
      <Popover.Trigger aria-label={`Time range: ${label}`} className={clsx(BUTTON, "min-w-0")}>
        <CalendarDays className="text-muted" />
        <span className="truncate">{label}</span>
        <ChevronDown className="text-muted" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          align="end"
          {...UNDER_BUTTON}
          className={clsx(FLOATING, "w-60 divide-y outline-none")}
        >
          <div className="p-1">
            {PRESETS.map(({ key, label }) => (
              <Popover.Close
                key={key}
                aria-current={key === range.preset?.key}
                onClick={() => choose({ range: key })}
                className="flex h-8 w-full cursor-pointer items-center justify-between rounded-md px-2 hover:bg-ink/8"
              >
                {label}
                {key === range.preset?.key && <Check />}
              </Popover.Close>
            ))}
          </div>
          <CustomRangeForm from={range.from} to={range.to} onApply={choose} />
        </Popover.Content>
      </Popover.Portal>
      <Progress pending={pending} />
    </Popover.Root>
  );
}
