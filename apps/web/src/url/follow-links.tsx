"use client";

import { useEffect, useEffectEvent } from "react";
import { Progress } from "../ui/progress.tsx";
import { useNavigate } from "./use-navigate.ts";

/** Opens every `Link` without loading the document anew. */
export function FollowLinks() {
  const { pending, open } = useNavigate();
  const follow = useEffectEvent((event: MouseEvent) => {
    const link = event.target instanceof Element && event.target.closest("a[data-link]");
    if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
    if (link.origin !== location.origin) return;
    event.preventDefault();
    open(link.href, { scroll: link.dataset.link !== "stay" });
  });
  useEffect(() => {
    // On the window, so that React's handlers, which are on the document, come first.
    addEventListener("click", follow);
    return () => removeEventListener("click", follow);
  }, []);
  return <Progress pending={pending} />;
}

/** Any other asks the browser for a new tab, a window or a download. */
function isPlainClick(event: MouseEvent): boolean {
  const { defaultPrevented, button, metaKey, ctrlKey, shiftKey, altKey } = event;
  return button === 0 && !(defaultPrevented || metaKey || ctrlKey || shiftKey || altKey);
}
