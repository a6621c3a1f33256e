import type { CallOptions } from "../../tool/call-request.ts";

/** What a library says of one call. */
export interface LibraryCall {
  signal: AbortSignal | undefined;
  callId: string | undefined;
  /** The model turn that made the call: its id, or an object that no other turn has. */
  turn: string | object | undefined;
  context: unknown;
  /** The library's own, if it has sessions. */
  sessionId?: string | undefined;
}

export interface SessionOption<Source> {
  /** By default the library's own session if it has one, or else that of the run around the call. */
  sessionId?: string | ((source: Source) => string | undefined);
}

const turnIds = new WeakMap<object, string>();

export function callOptions<Source>(
  call: LibraryCall,
  { sessionId }: SessionOption<Source>,
  source: Source,
): CallOptions {
  return {
    signal: call.signal,
    callId: call.callId,
    turn: turnId(call.turn),
    context: call.context,
    sessionId: (typeof sessionId === "function" ? sessionId(source) : sessionId) ?? call.sessionId,
  };
}

function turnId(turn: LibraryCall["turn"]): string {
  if (typeof turn !== "object") return turn ?? crypto.randomUUID();
  const id = turnIds.get(turn) ?? crypto.randomUUID();
  turnIds.set(turn, id);
  return id;
}
