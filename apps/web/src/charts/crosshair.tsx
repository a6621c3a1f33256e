"use client";

import { createContext, type ReactNode, use, useState } from "react";

export interface Crosshair {
  /** The plot that the pointer or the focus is in. */
  plot: string;
  column: number;
  /** Where a drag, or a selection with Shift, began. */
  anchor?: number;
  /** The series that the pointer or the arrow keys have picked. */
  series?: number;
}

type State = [Crosshair | undefined, (crosshair: Crosshair | undefined) => void];

const Shared = createContext<State | undefined>(undefined);

/** The plots within it must have one axis. */
export function SharedCrosshair({ children }: { children: ReactNode }) {
  return <Shared value={useState<Crosshair>()}>{children}</Shared>;
}

export function useCrosshair(): State {
  const own = useState<Crosshair>();
  return use(Shared) ?? own;
}
