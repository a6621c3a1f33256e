"use client";

import clsx from "clsx";
import { Pause, Play } from "lucide-react";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { Button } from "../ui/button.tsx";
import { Progress } from "../ui/progress.tsx";
import type { Search } from "../url/href.ts";
import { useNavigate } from "../url/use-navigate.ts";

const INTERVAL_MS = 2000;

/** Follows the newest rows. It holds still under an open trace, and on older pages. */
export function LiveTail({ search }: { search: Search }) {
  const { pending, setSearch } = useNavigate();
  const isOn = Boolean(search.live);
  const isFollowing = isOn && !search.trace && !search.cursor;
  // Nothing new could arrive in a range that has ended.
  const change = isOn ? { live: undefined } : { live: "true", to: undefined, cursor: undefined };
  const Icon = isOn ? Pause : Play;
  return (
    <Button
      aria-pressed={isOn}
      onClick={() => setSearch({ ...search, ...change })}
      className={clsx(isOn && "border-focus/35! bg-focus/6!")}
    >
      {isFollowing ? (
        <span className="m-0.75 size-2 rounded-full bg-focus motion-safe:animate-pulse" />
      ) : (
        <Icon className="text-muted" />
      )}
      Live
      {isFollowing && <AutoRefresh intervalMs={INTERVAL_MS} />}
      <Progress pending={pending} />
    </Button>
  );
}
