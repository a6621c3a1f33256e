import { context, createContextKey, ROOT_CONTEXT } from "@opentelemetry/api";

export function hasContextManager(): boolean {
  const key = createContextKey("belay.probe");
  return context.with(
    ROOT_CONTEXT.setValue(key, true),
    () => context.active().getValue(key) === true,
  );
}
