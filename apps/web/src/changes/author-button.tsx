"use client";

import { UserRound } from "lucide-react";
import { useSession } from "../access/session.ts";
import { useAuthor } from "./use-change.ts";

/** Shows the name that changes are made in, and lets it be corrected. */
export function AuthorButton() {
  const { known, ask } = useAuthor();
  if (useSession().login || !known) return null;
  return (
    <button
      type="button"
      title="Change your name"
      onClick={ask}
      className="flex min-w-0 cursor-pointer items-center gap-1.5 hover:text-ink"
    >
      <UserRound />
      <span className="truncate">{known}</span>
    </button>
  );
}
