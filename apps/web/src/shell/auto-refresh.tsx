"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { hasDraft } from "../keyboard/has-draft.ts";

/** Keeps a page that others change up to date while it is in view. What is typed in it stays. */
export function AutoRefresh({ intervalMs = 5000 }) {
  const router = useRouter();
  useEffect(() => {
    const left = new AbortController();
    let timer = setTimeout(refresh, intervalMs);
    async function refresh() {
      const status = document.hidden ? undefined : await probe(left.signal);
      // Next answers a failed refresh by loading the page anew, into the browser's error page.
      if (status === 200) router.refresh();
      // This leads to the login. Someone who is typing is asked when they save.
      if (status === 401 && !isInUse()) location.reload();
      if (!left.signal.aborted) timer = setTimeout(refresh, intervalMs);
    }
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [router, intervalMs]);
  return null;
}

/** The smallest read that needs both the session and the database. */
function probe(signal: AbortSignal): Promise<number | undefined> {
  return fetch("/api/v1/settings", { signal }).then(
    ({ status }) => status,
    () => undefined,
  );
}

function isInUse(): boolean {
  return hasDraft() || document.querySelector("[role=dialog], input:focus") !== null;
}
