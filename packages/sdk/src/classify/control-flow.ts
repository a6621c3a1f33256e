import { isRecord } from "../json.ts";

const NEXT_NAVIGATION = /^NEXT_(?:REDIRECT|NOT_FOUND|HTTP_ERROR_FALLBACK)/;
const MCP_URL_ELICITATION_REQUIRED = -32042;

/** Whether a framework threw this to steer the program, so that it is no failure of the tool. */
export function isControlFlow(error: unknown): boolean {
  if (!isRecord(error)) return false;
  try {
    const isLangGraphInterrupt = error.is_bubble_up === true;
    return (
      isLangGraphInterrupt ||
      error.code === MCP_URL_ELICITATION_REQUIRED ||
      (typeof error.digest === "string" && NEXT_NAVIGATION.test(error.digest))
    );
  } catch {
    // A getter or a proxy threw.
    return false;
  }
}
