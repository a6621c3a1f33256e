import { useRouter } from "next/navigation";
import { createContext, use, useState, useTransition } from "react";
import { href } from "../url/href.ts";

export interface Author {
  project: string;
  known: string | undefined;
  /** Asks for a name. Undefined if the person declines. */
  ask(): Promise<string | undefined>;
}

export const AuthorContext = createContext<Author | undefined>(undefined);

export function useAuthor(): Author {
  const author = use(AuthorContext);
  if (!author) throw new Error("Changes need an AuthorProvider around them.");
  return author;
}

/**
 * The only way in which a page changes anything: a request to the public API, so
 * that the server has one place to authorise. The page is then drawn again, also after a refusal,
 * which usually means that someone else has changed it.
 */
export function useChange() {
  const { project, known, ask } = useAuthor();
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [refusal, setRefusal] = useState<string>();

  /** A POST in the viewer's name. */
  async function send(path: string, body: object = {}, onDone?: () => void) {
    const actor = known ?? (await ask());
    if (actor) request("POST", path, { ...body, actor }, onDone);
  }

  function request(
    method: Method,
    path: string,
    body?: object,
    onDone?: (answer: unknown) => void,
  ) {
    setRefusal(undefined);
    startTransition(async () => {
      const response = await call(method, href(`/api/v1${path}`, { project }), body);
      if (!response) return setRefusal("The server did not answer. Try again.");
      const reason = response.ok ? undefined : await reasonOf(response);
      const answer: unknown = response.ok && (await response.json().catch(() => undefined));
      startTransition(() => {
        setRefusal(reason);
        if (response.ok) onDone?.(answer);
        // A page that cannot be drawn would take what was typed with it.
        if (response.status < 500) router.refresh();
      });
    });
  }
  return { send, request, pending, refusal };
}

export type Change = ReturnType<typeof useChange>;

type Method = "POST" | "PATCH" | "DELETE";

function call(method: Method, url: string, body?: object): Promise<Response | undefined> {
  const headers = { "content-type": "application/json" };
  return fetch(url, { method, headers, body: JSON.stringify(body) }).catch(() => undefined);
}

async function reasonOf(response: Response): Promise<string> {
  const body = await response.json().catch(() => undefined);
  return String(body?.error?.message ?? `The server answered ${response.status}.`);
}
