import type { ReactNode } from "react";
import type { TimeFormat } from "../format/times.ts";
import { Ago } from "./ago.tsx";

interface ActivityProps {
  icon: ReactNode;
  actor: string;
  /** Completes a sentence that starts with the actor. */
  deed: string;
  text: string | null;
  at: string;
  time: TimeFormat;
}

/** One item in a list of who did what. */
export function Activity({ icon, actor, deed, text, at, time }: ActivityProps) {
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)_auto] gap-x-2.5 py-1.5 wrap-anywhere">
      <span className="pt-0.75 text-muted">{icon}</span>
      <p className="text-muted">
        <span className="font-medium text-ink">{actor}</span> {deed}
      </p>
      <Ago at={at} time={time} />
      {text && <p className="col-span-2 col-start-2 mt-0.5 whitespace-pre-wrap">{text}</p>}
    </li>
  );
}
