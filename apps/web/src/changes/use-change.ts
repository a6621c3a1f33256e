import { useRouter } from "next/navigation";
import { createContext, use, useState, useTransition } from "react";
import { useSession } from "../access/session.ts";
import { href } from "../url/href.ts";
import { callApi, type Method } from "./call-api.ts";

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
  const { login, signInAgain } = useSession();
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [refusal, setRefusal] = useState<string>();

  /** A POST in the viewer's name, which the server knows already if they have signed in. */
  async function send(path: string, body: object = {}, onDone?: () => void) {
    if (login) return request("POST", path, body, onDone);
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
      const reply = await callApi(method, href(`/api/v1${path}`, { project }), body);
      if (reply.status === 401) {
        setRefusal("Your session had ended. Try again once you have signed in.");
        return signInAgain();
      }
      startTransition(() => {
        setRefusal(reply.refusal);
        if (!reply.refusal) onDone?.(reply.answer);
        // A page that cannot be drawn would take what was typed with it.
        if (reply.status && reply.status < 500) router.refresh();
      });
    });
  }
  return { send, request, pending, refusal };
}

export type Change = ReturnType<typeof useChange>;
