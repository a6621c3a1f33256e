import { cookies } from "next/headers";
import { createTimeFormat, type TimeFormat } from "../format/times.ts";
import { TIME_ZONE_COOKIE } from "./time-zone-cookie.ts";

/** UTC until the browser has named a zone that this server knows. */
export async function viewerTimeFormat(): Promise<TimeFormat> {
  const timeZone = (await cookies()).get(TIME_ZONE_COOKIE)?.value ?? "UTC";
  try {
    return createTimeFormat(timeZone);
  } catch {
    return createTimeFormat("UTC");
  }
}
