"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { createContext, type ReactNode } from "react";
import { useIsAtLeast } from "../access/session.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ImportResult } from "./import-result.tsx";
import { useFileDrop } from "./use-file-drop.ts";
import { useImports } from "./use-imports.ts";

export const ImportFiles = createContext<(files: File[]) => void>(() => {});

/** It stands above the page, so that its report outlasts the empty page that an import replaces. */
export function ImportProvider({ project, children }: { project: string; children: ReactNode }) {
  const router = useRouter();
  const { imports, isBusy, add, stop, clear } = useImports(project);
  const isAdmin = useIsAtLeast("admin");
  const isHeldOver = useFileDrop((files) => isAdmin && add(files));
  function close() {
    if (isBusy) return;
    clear();
    router.refresh();
  }
  return (
    <ImportFiles value={add}>
      {children}
      {imports.length > 0 && (
        <Dialog label="Import" onClose={close} className="flex max-h-[72dvh] max-w-lg flex-col">
          <p className="border-b px-4 py-3 text-base font-semibold">Import into “{project}”</p>
          <ul aria-live="polite" className="divide-y overflow-y-auto">
            {imports.map((one) => (
              <ImportResult key={one.id} {...one} onLeave={close} />
            ))}
          </ul>
          <div className="flex justify-end border-t px-4 py-3">
            <Button onClick={isBusy ? stop : close}>{isBusy ? "Stop" : "Close"}</Button>
          </div>
        </Dialog>
      )}
      {isHeldOver && (
        <div className="pointer-events-none fixed inset-0 z-50 bg-canvas/90 p-4 backdrop-blur-xs">
          <div className="flex h-full flex-col items-center justify-center gap-1 rounded-xl border-2 border-dashed border-focus text-center">
            <FileUp className="mb-2 size-7! text-focus" />
            <p className="text-base font-semibold">
              {isAdmin ? `Drop to import into “${project}”` : "Only an admin can import traces"}
            </p>
            <p className="text-muted">
              OTLP as JSON, JSON Lines or protobuf, or an export from Jaeger or Tempo
            </p>
          </div>
        </div>
      )}
    </ImportFiles>
  );
}
