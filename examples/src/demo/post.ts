import { DEMO_PROJECT } from "@belay/sdk/conventions";

export function postToDemo(url: string, path: string, body: object): Promise<Response> {
  return fetch(`${url.replace(/\/$/, "")}/api/v1/${path}?project=${DEMO_PROJECT}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
}
