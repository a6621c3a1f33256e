import { useSyncExternalStore } from "react";

const neverChanges = () => () => undefined;

/** False on the server, and while the browser takes over the server's HTML. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
