"use client";

import type { Settings, StrategySettings } from "@belay/insights/tuner";
import clsx from "clsx";
import { RotateCcw } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useOptimistic, useTransition } from "react";
import { Button } from "../ui/button.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { href, type Search } from "../url/href.ts";
import { FIELDS, type FieldName, RETRY_FIELDS, searchOf } from "./fields.ts";
import { type Limit, NumberField } from "./number-field.tsx";

interface SettingsFormProps {
  search: Search;
  settings: Settings;
  limits: Record<Exclude<FieldName, "retryTimeouts"> | "budgetMs", Limit>;
  isWrite: boolean;
  budgetMs: number;
  strategies: readonly { name: string; isCache: boolean; recorded: StrategySettings }[];
}

const ROW =
  "grid grid-cols-3 gap-x-2 md:gap-x-3 border-t px-4 pt-3 md:grid-cols-[minmax(0,1.5fr)_repeat(5,minmax(0,1fr))]";
const NAME = "col-span-full truncate pb-2 font-medium md:col-span-1 md:pb-0 md:leading-8";

/** Each change goes straight to the URL, and the server answers with the prediction. */
export function SettingsForm(props: SettingsFormProps) {
  const { search, limits, isWrite, budgetMs, strategies } = props;
  const [router, pathname] = [useRouter(), usePathname()];
  const [isPending, startTransition] = useTransition();
  const [settings, show] = useOptimistic(props.settings);
  const fields = isWrite ? FIELDS.filter(({ name }) => name === "timeoutMs") : FIELDS;

  const apply = (next: Settings) =>
    startTransition(() => {
      show(next);
      router.replace(href(pathname, { ...search, ...searchOf(next) }), { scroll: false });
    });
  const change = (tier: number, changed: StrategySettings) =>
    apply({
      ...settings,
      strategies: strategies.map((_, at) => ({
        ...settings.strategies[at],
        ...(at === tier && changed),
      })),
    });

  return (
    <Card aria-label="Settings" aria-busy={isPending}>
      <CardHeader title="Settings">
        <Button
          className="-my-1 h-7!"
          disabled={!Object.values(searchOf(settings)).some(Boolean)}
          onClick={() => apply({ strategies: [] })}
        >
          <RotateCcw /> Reset
        </Button>
      </CardHeader>
      <div
        aria-hidden="true"
        className={`${ROW} border-t-0 pt-0! pb-2 text-xs font-medium text-muted max-md:hidden`}
      >
        <span>Strategy</span>
        {fields.map(({ label }) => (
          <span key={label}>{label}</span>
        ))}
      </div>
      {strategies.map(({ name: strategy, isCache, recorded }, tier) => (
        <div key={strategy} className={ROW}>
          <h3 title={strategy} className={NAME}>
            <span className="mr-2 font-normal text-muted tabular-nums">{tier + 1}</span>
            {strategy}
          </h3>
          {fields.map(({ name, label, unit }) => (
            <div
              key={name}
              className={clsx(
                "min-w-0",
                isCache && RETRY_FIELDS.includes(name) && "max-md:hidden md:invisible",
              )}
            >
              <p aria-hidden="true" className="whitespace-nowrap pb-1 text-xs text-muted md:hidden">
                {label}
              </p>
              {name === "retryTimeouts" ? (
                <input
                  type="checkbox"
                  aria-label={`${label} of ${strategy}`}
                  checked={settings.strategies[tier]?.[name] ?? recorded[name]}
                  onChange={({ target: { checked } }) =>
                    change(tier, { [name]: checked === recorded[name] ? undefined : checked })
                  }
                  className="mt-2 mb-4 size-4 cursor-pointer accent-focus"
                />
              ) : (
                <NumberField
                  label={`${label} of ${strategy}`}
                  unit={unit}
                  limit={limits[name]}
                  recorded={recorded[name]}
                  value={settings.strategies[tier]?.[name]}
                  onChange={(value) => change(tier, { [name]: value })}
                />
              )}
            </div>
          ))}
        </div>
      ))}
      <div className={ROW}>
        <h3 className={NAME}>Budget</h3>
        <NumberField
          label="Budget"
          unit="ms"
          limit={limits.budgetMs}
          recorded={budgetMs}
          value={settings.budgetMs}
          onChange={(value) => apply({ ...settings, budgetMs: value })}
        />
        <p className="col-span-full pb-3 text-muted md:col-span-4 md:pt-1.5">
          {isWrite
            ? "A write’s strategies get one attempt each, so there are no retries to set."
            : "For the whole call. Later strategies keep their reserves of it."}
        </p>
      </div>
    </Card>
  );
}
