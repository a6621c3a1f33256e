import { useEffect, useState } from "react";

export interface Draft {
  text: string;
  /** Of the notes that it was begun from. */
  revision: number;
}

/** Unsaved notes. The tab keeps them, since a meeting follows links to evidence all the time. */
export function useDraft(project: string, week: string) {
  const key = `belay.notes.${project}.${week}`;
  const [draft, setDraft] = useState<Draft>();
  useEffect(() => {
    const [, revision, text] = sessionStorage.getItem(key)?.match(/^(\d+):(.*)$/s) ?? [];
    setDraft(text === undefined ? undefined : { text, revision: Number(revision) });
  }, [key]);

  const isUnsaved = draft !== undefined;
  useEffect(() => {
    if (!isUnsaved) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isUnsaved]);

  function keep(next: Draft | undefined) {
    setDraft(next);
    if (next) sessionStorage.setItem(key, `${next.revision}:${next.text}`);
    else sessionStorage.removeItem(key);
  }
  return [draft, keep] as const;
}
