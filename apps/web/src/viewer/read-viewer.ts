import { cookies } from "next/headers";
import { createTimeFormat, type TimeFormat } from "../format/times.ts";
import { COOKIES } from "./cookies.ts";
import { parseTheme, type Theme } from "./theme.ts";

interface Viewer {
  /** Who they say they are. Undefined until they first change something. */
  name: string | undefined;
  theme: Theme;
  time: TimeFormat;
}

export async function readViewer(): Promise<Viewer> {
  const jar = await cookies();
  return {
    name: jar.get(COOKIES.name)?.value || undefined,
    theme: parseTheme(jar.get(COOKIES.theme)?.value),
    time: timeFormatFor(jar.get(COOKIES.timeZone)?.value),
  };
}

/** UTC until the browser has named a zone that this server knows. */
function timeFormatFor(timeZone = "UTC"): TimeFormat {
  try {
    return createTimeFormat(timeZone);
  } catch {
    return createTimeFormat("UTC");
  }
}
