import { useEffect, useState } from "react";

interface Fetched<Data> {
  url: string;
  data: Data | Error;
}

/** A held arrow key passes over spans without asking the server for each. */
const SETTLE_MS = 40;

/** The JSON at `url`, or the last that was loaded until it comes. `given` needs no request. */
export function useFetched<Data>(url: string, given: Fetched<Data> | undefined) {
  const [loaded, setLoaded] = useState<Fetched<Data>>();
  const latest = given?.url === url ? given : (loaded ?? given);
  const isLoading = latest?.url !== url;
  useEffect(() => {
    if (!isLoading) return undefined;
    const request = new AbortController();
    const timer = setTimeout(async () => {
      const data = await fetchJson<Data>(url, request.signal);
      if (!request.signal.aborted) setLoaded({ url, data });
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [url, isLoading]);
  return { data: latest?.data, isLoading };
}

async function fetchJson<Data>(url: string, signal: AbortSignal): Promise<Data | Error> {
  try {
    const response = await fetch(url, { signal });
    if (response.redirected) return new Error("Your session has ended. Reload to sign in again.");
    return response.ok ? await response.json() : new Error(await response.text());
  } catch {
    return new Error("The server did not answer.");
  }
}
