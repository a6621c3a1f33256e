import type { PendingCall } from "@belay/store/views";

const MAX_PREVIEW_LENGTH = 300;

/** Without a request, the arguments are what tells one call from another. */
export function CallTitle({ call: { tool, request, argumentsText } }: { call: PendingCall }) {
  return (
    <>
      <span className="font-medium text-ink">{tool}</span>{" "}
      <span className="ml-1.5">{(request ?? argumentsText).slice(0, MAX_PREVIEW_LENGTH)}</span>
    </>
  );
}
