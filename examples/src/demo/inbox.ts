import { DEMO_PROJECT } from "@belay/sdk/conventions";
import type { Resolution } from "@belay/sdk/protocol";

export interface InboxStep {
  action: "claim" | "notes" | "resolve";
  actor: string;
  resolution?: Resolution;
  note?: string;
}

const CONFLICT = 409;

/** Does through the API what a person does on a handoff's page. */
export async function workInbox(url: string, handoffId: string, steps: InboxStep[]): Promise<void> {
  for (const { action, ...body } of steps) {
    const response = await fetch(
      `${url.replace(/\/$/, "")}/api/v1/handoffs/${handoffId}/${action}?project=${DEMO_PROJECT}`,
      {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      },
    );
    const text = await response.text();
    // Someone who is watching the demo fill has got there first.
    if (response.status === CONFLICT) return;
    if (!response.ok)
      throw new Error(`The demo's handoff was not updated: ${response.status} ${text}`);
  }
}
