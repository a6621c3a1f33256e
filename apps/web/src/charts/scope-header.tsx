import { ZoomOut } from "lucide-react";
import { describeRange } from "../range/choose-range.ts";
import { ExpiryNote } from "../range/expiry-note.tsx";
import { RangePicker } from "../range/range-picker.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { ICON_BUTTON } from "../ui/button.tsx";
import { Link } from "../ui/link.tsx";
import { href, overviewHref } from "../url/href.ts";
import { ParamSelect } from "../url/param-select.tsx";
import type { Scope } from "./scope.ts";

const FILTERS = [
  { name: "toolVersion", label: "Version" },
  { name: "agent", label: "Agent" },
  { name: "environment", label: "Environment" },
  { name: "release", label: "Release" },
] as const;

interface ScopeHeaderProps {
  context: PageContext;
  scope: Scope;
  /** The page's agent or tool. The overview has none. */
  subject?: { kind: string; name: string };
  /** The values of each filter that the page has. */
  choices: Partial<Record<(typeof FILTERS)[number]["name"], readonly string[]>>;
}

export function ScopeHeader({ context, scope, subject, choices }: ScopeHeaderProps) {
  const { project, search, time } = context;
  const { range, query } = scope;
  return (
    <>
      <PageHeader
        title={subject?.name ?? "Overview"}
        subtitle={subject?.kind ?? (range.preset && time.period(query.from, query.to))}
        parent={subject && { label: "Overview", href: overviewHref({ project }) }}
      >
        {FILTERS.map(({ name, label }) => {
          const values = choices[name] ?? [];
          if (values.length === 0 && !search[name]) return null;
          const options = [
            { value: undefined, label: `All ${label.toLowerCase()}s` },
            ...values.map((value) => ({ value, label: value })),
          ];
          return <ParamSelect key={name} {...{ name, label, search, options }} />;
        })}
        <RangePicker range={range} label={describeRange(range, time)} search={search} />
        {!range.preset && (
          <Link
            href={href("", { ...search, from: undefined, to: undefined })}
            aria-label="Reset zoom"
            title="Reset zoom"
            className={ICON_BUTTON}
          >
            <ZoomOut />
          </Link>
        )}
      </PageHeader>
      <ExpiryNote context={context} from={range.from} />
    </>
  );
}
