"use client";

import clsx from "clsx";
import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { BUTTON } from "../ui/button.tsx";
import { FLOATING, MENU_ITEM, UNDER_BUTTON } from "../ui/card.tsx";
import { href, type Search } from "../url/href.ts";
import type { ListNoun } from "./filters/facets.ts";

/** `filters` are as the API takes them. */
export function ExportMenu({ noun, filters }: { noun: ListNoun; filters: Search }) {
  const list = (format: string) => href(`/api/v1/${noun}s/export`, { ...filters, format });
  const files = [
    { label: "CSV", about: "For a spreadsheet", url: list("csv") },
    { label: "JSON", about: "For a script", url: list("json") },
  ];
  if (noun === "trace")
    files.push({ label: "OTLP", about: "With every span", url: href("/api/v1/export", filters) });
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className={BUTTON}>
        <Download className="text-muted" />
        <span className="max-sm:sr-only">Export</span>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" {...UNDER_BUTTON} className={clsx(FLOATING, "w-56 p-1")}>
          <DropdownMenu.Label className="px-2 py-1.5 text-xs text-muted">
            Every {noun} that matches
          </DropdownMenu.Label>
          {files.map(({ label, about, url }) => (
            <DropdownMenu.Item key={label} asChild className={clsx(MENU_ITEM, "justify-between")}>
              <a href={url} download>
                {label} <span className="text-xs text-muted">{about}</span>
              </a>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
