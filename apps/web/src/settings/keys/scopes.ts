import type { KeyScope } from "@belay/store/views";

export const SCOPE_WORDS: Record<KeyScope, { label: string; about: string }> = {
  agent: {
    label: "Agent",
    about: "Sends spans, policies and handoffs, and uses the journal. It cannot read traces.",
  },
  read: { label: "Read", about: "Reads this project through the API, and changes nothing." },
};
