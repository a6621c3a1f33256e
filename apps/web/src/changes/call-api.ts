export type Method = "GET" | "POST" | "PATCH" | "DELETE";

interface Reply {
  /** Undefined if the server did not answer. */
  status?: number;
  answer?: unknown;
  /** Why it did not succeed, in words for the viewer. */
  refusal?: string;
}

export async function callApi(method: Method, url: string, body?: object): Promise<Reply> {
  const init = { method, headers: { "content-type": "application/json" } };
  const response = await fetch(url, { ...init, body: JSON.stringify(body) }).catch(() => undefined);
  if (!response) return { refusal: "The server did not answer. Try again." };
  const { ok, status } = response;
  const answer = await response.json().catch(() => undefined);
  if (ok) return { status, answer };
  return { status, refusal: String(answer?.error?.message ?? `The server answered ${status}.`) };
}

/** A field of an answer, if it has one. */
export function fieldOf(answer: unknown, name: string): unknown {
  return answer instanceof Object ? Reflect.get(answer, name) : undefined;
}
