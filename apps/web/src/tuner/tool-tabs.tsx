import { Segments } from "../ui/segments.tsx";
import { href, type Search } from "../url/href.ts";
import { toolHref } from "../url/named-href.ts";
import { NO_SETTINGS } from "./fields.ts";

interface ToolTabsProps {
  name: string;
  current: "charts" | "tuner";
  search: Search;
}

export function ToolTabs({ name, current, search }: ToolTabsProps) {
  const charts = toolHref(name, { ...search, ...NO_SETTINGS, policy: undefined });
  const tuner = href(`${toolHref(name, {})}/tuner`, search);
  const links = [
    { label: "Charts", href: charts, current: current === "charts" },
    { label: "Tuner", href: tuner, current: current === "tuner" },
  ];
  return (
    <div className="flex">
      <Segments label="Views of the tool" links={links} />
    </div>
  );
}
