import { headers } from "next/headers";
import { getHost } from "./host.ts";

/** Where an agent reaches this server, for the snippets that a page offers. */
export async function serverUrl(): Promise<string> {
  const request = await headers();
  const asked = `${request.get("x-forwarded-proto") ?? "http"}://${request.get("host")}`;
  return getHost().publicUrl || asked;
}
