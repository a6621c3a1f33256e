import { DEMO_PROJECT } from "@belay/sdk/conventions";

export interface DemoServer {
  url: string;
  /** An agent key of the demo's project. It cannot do what people do, so that is left undone. */
  apiKey?: string;
}

export function demoApi({ url }: DemoServer, path: string): string {
  return `${url.replace(/\/$/, "")}/api/v1/${path}?project=${DEMO_PROJECT}`;
}

export function postToDemo(server: DemoServer, path: string, body: object): Promise<Response> {
  return fetch(demoApi(server, path), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
}
