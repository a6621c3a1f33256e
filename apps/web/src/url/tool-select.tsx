import type { Search } from "./href.ts";
import { ParamSelect } from "./param-select.tsx";

export function ToolSelect({ tools, search }: { tools: { name: string }[]; search: Search }) {
  const names = tools.map((tool) => tool.name).sort();
  const options = [
    { value: undefined, label: "All tools" },
    ...names.map((name) => ({ value: name, label: name })),
  ];
  return <ParamSelect label="Tool" name="tool" search={search} options={options} />;
}
