/** What the loop itself tells the model. */

export const GO_ON =
  "Your reply was cut off. Go on from exactly where it stopped, without repeating any of it.";
export const EMPTY_REPLY = "Your reply was empty. Call a tool, or answer the user.";
export const REPEATING =
  "You repeated an earlier call and got the same result. Try something else, or tell the user where things stand.";

export const CUT_OFF_CALL =
  "Your reply was cut off, so this call did not run. Make it again, with fewer or shorter calls.";
export const RUN_STOPPED =
  "This call was not completed and changed nothing, because the run stopped. Make it again if the run goes on and it is still needed.";
export const UNREADABLE_RESULT = "Its result cannot be shown. Do not guess what it was.";

export function closingNote(facts: string): string {
  return `You must stop now, and can call no more tools. Tell the user briefly what was done, what was not, and how to go on. Claim nothing beyond the tool results and these facts:\n\n${facts}`;
}
