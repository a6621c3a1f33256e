import { formatDuration } from "@belay/insights/numbers";
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { MarkBadges } from "../../meaning/mark-badges.tsx";
import { RoleIcon } from "../role-icon.tsx";
import type { Line } from "./story.ts";

export interface Opening {
  openId: string | undefined;
  onOpen(spanId: string | undefined): void;
  /** What the open line shows. */
  children: ReactNode;
}

interface StoryLineProps extends Opening {
  line: Line;
  kind: "model" | "call";
}

export function StoryLine({ line, kind, openId, onOpen, children }: StoryLineProps) {
  const isOpen = line.spanId === openId;
  const isCall = kind === "call";
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // A line that the viewer opened by itself is in view already, and stays where it is.
    if (!isOpen || document.activeElement === button.current) return;
    button.current?.focus({ preventScroll: true });
    button.current?.scrollIntoView({ block: "start" });
  }, [isOpen]);
  return (
    <div className={clsx("rounded-md", isOpen && "my-1 bg-canvas ring ring-line")}>
      <button
        ref={button}
        type="button"
        data-step
        aria-expanded={isOpen}
        onClick={() => onOpen(isOpen ? undefined : line.spanId)}
        className={clsx(
          "group flex min-h-8 w-full cursor-pointer scroll-mt-24 items-center gap-x-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-wash/70 @max-xl:flex-wrap",
          isCall && "@xl:pl-7.5",
        )}
      >
        <RoleIcon role={kind} />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{line.title}</span>{" "}
        <span
          className={clsx(
            "min-w-0 flex-1 truncate text-muted",
            isCall && "font-mono text-xs @max-xl:order-last @max-xl:basis-full @max-xl:pl-5.5",
          )}
        >
          {line.subject}
        </span>{" "}
        <span className="ml-auto flex gap-1 empty:hidden">
          <MarkBadges marks={line.marks} terse />
        </span>
        {line.tokens && (
          <span className="shrink-0 text-xs text-muted tabular-nums @max-xl:order-last @max-xl:basis-full @max-xl:pl-5.5">
            {line.tokens}
          </span>
        )}{" "}
        <span className="w-12 shrink-0 text-right text-xs whitespace-nowrap text-muted tabular-nums">
          {formatDuration(line.durationMs)}
        </span>
        <ChevronRight className="text-faint transition-transform group-aria-expanded:rotate-90" />
      </button>
      {isOpen && (
        <section aria-label="Span details" className="border-t">
          {children}
        </section>
      )}
    </div>
  );
}
