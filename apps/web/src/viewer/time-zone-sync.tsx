"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { setCookie } from "./cookies.ts";

/** Has the page drawn again if the server used another zone than the browser's. */
export function TimeZoneSync({ timeZone }: { timeZone: string }) {
  const router = useRouter();
  useEffect(() => {
    const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (own === timeZone) return;
    setCookie("timeZone", own);
    router.refresh();
  }, [timeZone, router]);
  return null;
}
