"use client";

import clsx from "clsx";
import { Info } from "lucide-react";
import { Tooltip } from "radix-ui";
import { FLOATING } from "./card.tsx";

/** An icon that explains the figure beside it. */
export function InfoTooltip({ about, children }: { about: string; children: string }) {
  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root>
        <Tooltip.Trigger aria-label={`About ${about}`} className="text-faint hover:text-ink">
          <Info />
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            sideOffset={6}
            collisionPadding={8}
            className={clsx(FLOATING, "max-w-72 px-3 py-2 text-xs")}
          >
            {children}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
