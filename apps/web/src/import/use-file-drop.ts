import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped anywhere in the window, and says whether some are being held over it. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  // Entering a child comes before leaving its parent, so the two are counted.
  const [depth, setDepth] = useState(0);
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    const gone = new AbortController();
    function on(
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      act?: (data: DataTransfer) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: gone.signal });
    }
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    on("dragover");
    on("drop", ({ files }) => {
      setDepth(0);
      take([...files]);
    });
    return () => gone.abort();
  }, []);
  return depth > 0;
}
