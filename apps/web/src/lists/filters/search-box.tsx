"use client";

import { SearchIcon } from "lucide-react";
import { useState } from "react";
import { CONTROL } from "../../ui/button.tsx";
import { Kbd } from "../../ui/kbd.tsx";
import { Progress } from "../../ui/progress.tsx";
import type { Search } from "../../url/href.ts";
import { useNavigate } from "../../url/use-navigate.ts";

export function SearchBox({ noun, search }: { noun: string; search: Search }) {
  const { pending, setSearch } = useNavigate();
  const applied = search.q ?? "";
  // Typed text gives way to the URL's whenever that changes, as with the back button.
  const [draft, setDraft] = useState({ over: applied, text: applied });
  if (draft.over !== applied) setDraft({ over: applied, text: applied });
  return (
    <form
      className="relative w-full sm:w-72"
      onSubmit={(event) => {
        event.preventDefault();
        setSearch({ ...search, q: draft.text.trim() });
      }}
    >
      <SearchIcon className="pointer-events-none absolute top-2.25 left-2.5 text-muted" />
      <input
        type="search"
        maxLength={500}
        aria-label={`Search ${noun}s`}
        placeholder="Search text, a user, a tag or an id"
        value={draft.text}
        onChange={({ target }) => {
          setDraft({ over: applied, text: target.value });
          if (applied && !target.value) setSearch({ ...search, q: undefined });
        }}
        className={`${CONTROL} peer w-full pl-8 placeholder:text-muted`}
      />
      <Kbd className="absolute top-1.5 right-1.5 peer-not-placeholder-shown:hidden max-sm:hidden">
        /
      </Kbd>
      <Progress pending={pending} />
    </form>
  );
}
