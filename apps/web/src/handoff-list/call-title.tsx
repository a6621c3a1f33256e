import type { PendingCall } from "@belay/store/views";

const MAX_PREVIEW_LENGTH = 300;

/** Without a request, the arguments are what tells one call from another. */
export function CallTitle({ call: { tool, request, argumentsText } }: { call: PendingCall }) {
  return (
    <>
      <span className="mr-1.5 font-medium text-ink md:inline-block md:min-w-36">{tool}</span>{" "}
      {(request ?? argumentsText).slice(0, MAX_PREVIEW_LENGTH)}
    </>
  );
}
