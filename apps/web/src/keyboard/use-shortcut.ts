import { type Options, useHotkeys } from "react-hotkeys-hook";

const OVERLAYS = "[role=dialog], [role=listbox], [role=menu]";

/** A key of the whole page. It yields to fields, to overlays and to whatever has already used it. */
export function useShortcut(key: string, action: () => void, options?: Options): void {
  useHotkeys(key, action, {
    useKey: true,
    preventDefault: true,
    ignoreEventWhen: ({ defaultPrevented, target }) =>
      defaultPrevented || (target instanceof Element && target.closest(OVERLAYS) !== null),
    ...options,
  });
}
