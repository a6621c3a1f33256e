/** Preloaded into an agent. On a busy machine it would give up on the server and write without it. */
import { systemClock } from "@belay/sdk";

systemClock.setTimer = () => () => {};
AbortSignal.timeout = () => new AbortController().signal;
