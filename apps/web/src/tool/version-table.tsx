import type { CallFigures, VersionFigures } from "@belay/store/views";
import { Change, type Comparison } from "../charts/change.tsx";
import { FigureCell, NameCell } from "../charts/figure-links.tsx";
import { FigureTable } from "../charts/figure-table.tsx";
import { FAILED_OR_UNKNOWN, type ListLink, slowerThan } from "../charts/filters.ts";
import { Row } from "../ui/table.tsx";
import { href, type Search } from "../url/href.ts";

interface Column extends Pick<Comparison, "unit" | "better"> {
  label: string;
  read(figures: CallFigures): number | null;
  filter(value: number | null): Search;
}

const COLUMNS: readonly Column[] = [
  { label: "Calls", unit: "count", read: (of) => of.calls, filter: () => ({}) },
  {
    label: "Failure rate",
    unit: "percent",
    better: "lower",
    read: (of) => of.failureRate,
    filter: () => FAILED_OR_UNKNOWN,
  },
  {
    label: "Fallback rate",
    unit: "percent",
    better: "lower",
    read: (of) => of.fallbackActivationRate,
    filter: () => ({ fallback: "true" }),
  },
  {
    label: "Completeness",
    unit: "percent",
    better: "higher",
    read: (of) => of.meanCompleteness,
    filter: () => ({ maxCompleteness: "1" }),
  },
  {
    label: "p50",
    unit: "duration",
    better: "lower",
    read: (of) => of.latencyMs.p50,
    filter: slowerThan,
  },
  {
    label: "p95",
    unit: "duration",
    better: "lower",
    read: (of) => of.latencyMs.p95,
    filter: slowerThan,
  },
];

interface VersionTableProps {
  versions: readonly VersionFigures[];
  calls: ListLink;
  search: Search;
}

export function VersionTable({ versions: all, calls, search }: VersionTableProps) {
  // A link cannot ask for calls that name no version.
  const versions = all.filter(({ version }) => version !== "");
  if (versions.length === 0) return null;
  return (
    <FigureTable
      title="Versions"
      note={
        versions.length > 1 ? "Each is compared with the one below" : "Only one ran in this range"
      }
      columns={["Version", ...COLUMNS.map(({ label }) => label)]}
    >
      {versions.map((figures, index) => {
        const toolVersion = figures.version;
        const earlier = versions[index + 1];
        return (
          <Row key={toolVersion}>
            <NameCell name={toolVersion} href={href("", { ...search, toolVersion })} />
            {COLUMNS.map(({ label, unit, better, read, filter }) => {
              const value = read(figures);
              return (
                <FigureCell
                  key={label}
                  value={value}
                  unit={unit}
                  href={calls({ toolVersion, ...filter(value) })}
                >
                  {earlier && better && (
                    <Change
                      {...{ value, unit, better }}
                      before={read(earlier)}
                      since={`version ${earlier.version}`}
                    />
                  )}
                </FigureCell>
              );
            })}
          </Row>
        );
      })}
    </FigureTable>
  );
}
