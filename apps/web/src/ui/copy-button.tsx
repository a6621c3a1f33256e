"use client";

import clsx from "clsx";
import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import { ICON_BUTTON } from "./button.tsx";

const RESULTS = {
  copied: { icon: Check, message: "Copied" },
  refused: { icon: X, message: "The browser would not copy it" },
};
const SHOW_MS = 2000;

export function CopyButton({ what, text }: { what: string; text: string }) {
  const [result, setResult] = useState<(typeof RESULTS)["copied"]>();
  useEffect(() => {
    const timer = result && setTimeout(setResult, SHOW_MS, undefined);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setResult(RESULTS.copied);
    } catch {
      setResult(RESULTS.refused);
    }
  }

  const Icon = result?.icon ?? Copy;
  return (
    <span className="-my-1 inline-flex items-center gap-1">
      <span role="status" className={result === RESULTS.refused ? "text-xs text-muted" : "sr-only"}>
        {result?.message}
      </span>
      <button
        type="button"
        aria-label={`Copy ${what}`}
        onClick={copy}
        className={clsx(ICON_BUTTON, "size-7!")}
      >
        <Icon />
      </button>
    </span>
  );
}
