import { isRecord } from "../json.ts";
import type { ErrorFields } from "./failure.ts";
import { cameAfterRedirect } from "./redirects.ts";

/** Whether another request may have got through before the one that this error is about. */
export function mayHideEarlierRequest(error: ErrorFields): boolean {
  return isFromModelClient(error) || error.code === "UND_ERR_REQ_RETRY" || wasRedirected(error);
}

/**
 * OpenAI's and Anthropic's clients retry by default and throw only the last error. The AI SDK
 * makes up a 4xx for an error inside a stream that was accepted.
 */
function isFromModelClient(error: ErrorFields): boolean {
  return "requestID" in error || (typeof error.name === "string" && error.name.startsWith("AI_"));
}

/** A POST that worked is often answered with a redirect, and the request after it can fail. */
function wasRedirected(error: ErrorFields): boolean {
  const { response, request } = error;
  if (cameAfterRedirect(error)) return true;
  if (error.redirected === true || (isRecord(response) && response.redirected === true))
    return true;
  if (error.isAxiosError !== true || !isRecord(request)) return false;
  // Axios's fetch adapter keeps no trace of redirects. Its http adapter uses follow-redirects.
  if (request instanceof Request) return true;
  const follower = isRecord(request._redirectable) ? request._redirectable : request;
  return follower._isRedirect === true;
}
