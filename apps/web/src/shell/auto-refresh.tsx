"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** Keeps a page that others change up to date while it is in view. What is typed in it stays. */
export function AutoRefresh({ intervalMs = 5000 }) {
  const router = useRouter();
  useEffect(() => {
    const left = new AbortController();
    let timer = setTimeout(refresh, intervalMs);
    async function refresh() {
      // Next answers a failed refresh by loading the page anew, into the browser's error page.
      if (!document.hidden && (await isServerWell(left.signal))) router.refresh();
      if (!left.signal.aborted) timer = setTimeout(refresh, intervalMs);
    }
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [router, intervalMs]);
  return null;
}

function isServerWell(signal: AbortSignal): Promise<boolean> {
  return fetch("/api/health", { signal }).then(
    ({ ok }) => ok,
    () => false,
  );
}
