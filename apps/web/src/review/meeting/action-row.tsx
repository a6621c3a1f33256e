"use client";

import type { ActionItem } from "@belay/insights";
import clsx from "clsx";
import type { ReactNode } from "react";
import { ChangeStatus } from "../../changes/change-status.tsx";
import { useChange } from "../../changes/use-change.ts";
import { EditAction } from "./action-form.tsx";
import type { ActionChoices } from "./choices.ts";

interface ActionRowProps {
  item: ActionItem;
  choices: ActionChoices | undefined;
  children: ReactNode;
}

export function ActionRow({ item, choices, children }: ActionRowProps) {
  const change = useChange();
  const closed = item.closed !== null;
  const path = `/review/${choices?.week}/actions/${item.id}`;
  return (
    <li className="flex items-start gap-2.5 border-t px-4 py-2.5">
      <input
        type="checkbox"
        aria-label={`Closed: ${item.title}`}
        checked={closed}
        disabled={!choices}
        onChange={() => change.send(path, { closed: !closed })}
        className="mt-0.75 size-3.5 shrink-0 accent-ink enabled:cursor-pointer"
      />
      <div className="flex min-w-0 grow flex-col gap-1 wrap-anywhere">
        <p className={clsx("font-medium", closed && "text-muted line-through")}>{item.title}</p>
        {children}
        <ChangeStatus change={change} />
      </div>
      {choices && <EditAction item={item} choices={choices} />}
    </li>
  );
}
