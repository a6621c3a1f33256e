"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

const INTERVAL_MS = 5000;

/** Keeps a page that others change up to date while it is in view. What is typed in it stays. */
export function AutoRefresh() {
  const router = useRouter();
  useEffect(() => {
    const left = new AbortController();
    let timer = setTimeout(refresh, INTERVAL_MS);
    async function refresh() {
      // Next answers a failed refresh by loading the page anew, into the browser's error page.
      if (!document.hidden && (await isServerWell(left.signal))) router.refresh();
      if (!left.signal.aborted) timer = setTimeout(refresh, INTERVAL_MS);
    }
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [router]);
  return null;
}

function isServerWell(signal: AbortSignal): Promise<boolean> {
  return fetch("/api/health", { signal }).then(
    ({ ok }) => ok,
    () => false,
  );
}
