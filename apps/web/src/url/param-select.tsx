"use client";

import { Progress } from "../ui/progress.tsx";
import { Select, type SelectProps } from "../ui/select.tsx";
import type { Search } from "./href.ts";
import { useNavigate } from "./use-navigate.ts";

interface ParamSelectProps extends Pick<SelectProps, "label" | "options"> {
  name: string;
  search: Search;
}

/** A select whose value is one search parameter. */
export function ParamSelect({ name, search, ...select }: ParamSelectProps) {
  const { pending, setSearch } = useNavigate();
  return (
    <>
      <Select
        {...select}
        value={search[name]}
        onChange={(value) => setSearch({ ...search, [name]: value })}
      />
      <Progress pending={pending} />
    </>
  );
}
