"use client";

import { Upload } from "lucide-react";
import { use, useRef } from "react";
import { ForRole } from "../access/for-role.tsx";
import { Button } from "../ui/button.tsx";
import { ImportFiles } from "./import-provider.tsx";

/** `terse` shows only the icon on a phone. */
export function ImportButton({ terse }: { terse?: boolean }) {
  const importFiles = use(ImportFiles);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <ForRole least="admin">
      <Button
        title="Choose trace files, or drop them on any page"
        onClick={() => picker.current?.click()}
      >
        <Upload className="text-muted" />
        <span className={terse ? "max-sm:sr-only" : undefined}>Import</span>
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          importFiles([...(target.files ?? [])]);
          // So that choosing the same file again is a change too.
          target.value = "";
        }}
      />
    </ForRole>
  );
}
