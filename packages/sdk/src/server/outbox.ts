import { runtime } from "../runtime.ts";
import { shared } from "../shared.ts";
import { type ApiRoute, sendJson, warnOnce } from "./send-json.ts";

/** A request that can safely be sent twice. */
export interface Letter extends ApiRoute {
  body: unknown;
}

const MAX_LETTERS = 1000;
const TIMEOUT_MS = 3000;

const outbox = shared("outbox", () => ({ letters: new Set<Letter>(), sending: Promise.resolve() }));

export function post(letter: Letter): void {
  if (outbox.letters.size < MAX_LETTERS) outbox.letters.add(letter);
  else
    warnOnce(
      `${MAX_LETTERS} policies and feedback messages are waiting for the server, so more are dropped.`,
    );
}

export function waitingLetters(): Letter[] {
  return [...outbox.letters];
}

/** Stops at the first letter that the server does not answer. */
export function sendOutbox(): Promise<void> {
  outbox.sending = outbox.sending.then(async () => {
    for (const letter of outbox.letters) {
      if (!runtime.server) return;
      const sent = await sendJson(
        runtime.server,
        letter,
        letter.body,
        AbortSignal.timeout(TIMEOUT_MS),
      );
      if (!sent.ok && !sent.refusal) return;
      if (!sent.ok)
        warnOnce(`${letter.method} ${letter.path.split("/")[1]} was refused: ${sent.refusal}`);
      outbox.letters.delete(letter);
    }
  });
  return outbox.sending;
}
