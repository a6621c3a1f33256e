"use client";

import { createPortal } from "react-dom";

/** A bar along the top of the window while the next page loads. The present one stays usable. */
export function Progress({ pending }: { pending: boolean }) {
  if (!pending) return null;
  return createPortal(
    <div
      role="progressbar"
      aria-label="Loading"
      className="fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-progress bg-focus"
    />,
    document.body,
  );
}
