import type { KeyScope, Role } from "@belay/store/views";
import { type ServerOptions, startServer } from "../start-server.ts";
import { startTestServer } from "./test-server.ts";

export const PASSWORD = "a long enough password";
export const OWNER_TOKEN = "the owner's token";

export type Client = ReturnType<typeof clientOf>;

/** Sends `credentials` with each request, and follows no redirect. A bare path is under /api/v1. */
export function clientOf(url: string, credentials: Record<string, string> = {}) {
  return async (method: string, path: string, body?: unknown, headers = {}) => {
    const response = await fetch(`${url}${path.startsWith("/") ? "" : "/api/v1/"}${path}`, {
      method,
      headers: { "content-type": "application/json", ...credentials, ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
      redirect: "manual",
    });
    const text = await response.text();
    const isJson = text && /^application\/json\b/.test(response.headers.get("content-type") ?? "");
    const cookies = response.headers.getSetCookie().map((line) => line.split(";")[0]);
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
      cookie: cookies.join("; "),
    };
  };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** A server with login on. `another` starts a second one on the same database. */
export async function startTeamServer(options: Partial<ServerOptions> = {}) {
  const settings = { login: true, ownerToken: OWNER_TOKEN, ...options };
  const server = await startTestServer(settings);
  const url = `http://127.0.0.1:${new URL(server.url).port}`;
  const [stranger, owner] = [clientOf(url), clientOf(url, bearer(OWNER_TOKEN))];

  async function signIn(email: string, password = PASSWORD) {
    const { cookie, status } = await stranger("POST", "login", { email, password });
    if (status !== 200) throw new Error(`${email} could not sign in: ${status}`);
    return { cookie, send: clientOf(url, { cookie }) };
  }

  return {
    ...server,
    url,
    stranger,
    owner,
    signIn,
    async addUser(role: Role, email = `${role}@example.com`) {
      const { body } = await owner("POST", "users", { email, role, password: PASSWORD });
      return { id: body.id, email, ...(await signIn(email)) };
    },
    async addKey(project: string, scope: KeyScope) {
      const { body } = await owner("POST", `keys?project=${project}`, { name: scope, scope });
      return { id: body.id, key: body.key, send: clientOf(url, bearer(body.key)) };
    },
    another: (more: Partial<ServerOptions> = {}) =>
      startServer({ ...settings, store: server.store, host: "127.0.0.1", port: 0, ...more }),
  };
}
