/** A write in flight at time 0, with its own key and guard. */
export function entryOf(fields = {}) {
  const id = fields.id ?? crypto.randomUUID();
  return {
    id,
    kind: "write",
    tool: "credit_note",
    toolVersion: "1",
    key: `key-${id}`,
    argumentsHash: "hash",
    guard: `guard-${id}`,
    state: "in_flight",
    round: 0,
    mayHaveHappened: false,
    handedOff: false,
    createdAtMs: 0,
    updatedAtMs: 0,
    deadlineMs: 15_000,
    holdMs: 86_400_000,
    brief: { queue: "accounts", arguments: '{"invoice":"INV-1"}', history: [] },
    ...fields,
  };
}
