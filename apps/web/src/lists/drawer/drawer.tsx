"use client";

import { ChevronDown, ChevronUp, type LucideIcon, Maximize2, X } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useOptimistic, useRef, useTransition } from "react";
import { useShortcut } from "../../keyboard/use-shortcut.ts";
import { ICON_BUTTON } from "../../ui/button.tsx";
import { Link } from "../../ui/link.tsx";
import { Progress } from "../../ui/progress.tsx";
import { traceHref } from "../../url/href.ts";
import { drawerHref, type ListPlace, type Stop } from "./stops.ts";

interface DrawerProps {
  project: string;
  place: ListPlace;
  open: Stop;
  stops: readonly Stop[];
  /** Of the open row among `stops`, or -1. */
  index: number;
  nextPageHref: string | undefined;
  children: ReactNode;
}

/** These keys are the list's, so the drawer takes them before the page or the trace can. */
const FIRST = { eventListenerOptions: { capture: true } };

const rowLinks = () => document.querySelectorAll<HTMLElement>("[data-list] [data-step]");

/** Not modal: the rows beside it can still be clicked. */
export function Drawer({
  project,
  place,
  open,
  stops,
  nextPageHref,
  children,
  ...props
}: DrawerProps) {
  const router = useRouter();
  const span = useSearchParams().get("span") ?? open.spanId;
  const [pending, startTransition] = useTransition();
  // Keys pressed faster than traces load still count.
  const [index, setIndex] = useOptimistic(props.index);
  const panel = useRef<HTMLElement>(null);

  const hrefAt = (to: number) =>
    to === stops.length ? nextPageHref : stops[to] && drawerHref(place, stops[to]);
  function go(to: number) {
    const url = hrefAt(to);
    if (!url) return;
    startTransition(() => {
      setIndex(to);
      router[to === stops.length ? "push" : "replace"](url, { scroll: false });
    });
  }
  function close() {
    rowLinks()[index]?.focus();
    startTransition(() => router.push(drawerHref(place, undefined), { scroll: false }));
  }
  const keepingDrafts = (action: () => void) => () => {
    if (![...document.querySelectorAll("textarea")].some(({ value }) => value)) action();
  };
  useShortcut(
    "j",
    keepingDrafts(() => go(index + 1)),
    FIRST,
  );
  useShortcut(
    "k",
    keepingDrafts(() => go(index - 1)),
    FIRST,
  );
  useShortcut("escape", keepingDrafts(close), FIRST);

  useEffect(() => {
    rowLinks()[index]?.scrollIntoView({ block: "nearest" });
    panel.current?.focus({ preventScroll: true });
  }, [index]);

  return (
    <section
      ref={panel}
      aria-label="Open trace"
      tabIndex={-1}
      className="fixed inset-y-0 right-0 z-30 flex w-full flex-col bg-canvas shadow-2xl outline-none transition-transform duration-150 motion-safe:starting:translate-x-8 lg:w-[min(66rem,100vw-22rem)] lg:border-l"
    >
      <div className="flex h-12.25 shrink-0 items-center gap-0.5 whitespace-nowrap border-b bg-surface px-2.5">
        <BarButton label="Close (Esc)" icon={X} onClick={close} />
        <span className="mx-1.5 h-4 border-l" />
        <BarButton
          label="Previous (k)"
          icon={ChevronUp}
          onClick={hrefAt(index - 1) ? () => go(index - 1) : undefined}
        />
        <BarButton
          label="Next (j)"
          icon={ChevronDown}
          onClick={hrefAt(index + 1) ? () => go(index + 1) : undefined}
        />
        {stops[index] && (
          <p className="ml-1.5 text-muted tabular-nums">
            {index + 1} of {stops.length}
            {(nextPageHref || place.search.cursor) && (
              <span className="max-sm:hidden"> on this page</span>
            )}
          </p>
        )}
        <Link
          href={traceHref(open.traceId, { project, span })}
          className="ml-auto flex h-8 items-center gap-1.5 rounded-md px-2 font-medium text-muted hover:bg-wash hover:text-ink"
        >
          <Maximize2 /> Open as page
        </Link>
      </div>
      <div
        key={`${open.traceId} ${open.spanId}`}
        className="@container min-h-0 grow overflow-y-auto overscroll-contain"
      >
        <div className="flex flex-col gap-4 p-4 sm:p-5">{children}</div>
      </div>
      <Progress pending={pending} />
    </section>
  );
}

interface BarButtonProps {
  label: string;
  icon: LucideIcon;
  onClick: (() => void) | undefined;
}

function BarButton({ label, icon: Icon, onClick }: BarButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      disabled={!onClick}
      onClick={onClick}
      className={`${ICON_BUTTON} disabled:pointer-events-none disabled:opacity-40`}
    >
      <Icon />
    </button>
  );
}
