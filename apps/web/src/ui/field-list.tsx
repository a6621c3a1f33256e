import { Link } from "./link.tsx";

export interface Field {
  label: string;
  value: string;
  href?: string;
}

type ByLabel = Record<string, string | false | null | undefined>;

/** The entries that have something to say, in order. */
export function presentFields(entries: ByLabel, links: ByLabel = {}): Field[] {
  return Object.entries(entries).flatMap(([label, value]) =>
    value ? [{ label, value, href: links[label] || undefined }] : [],
  );
}

export function FieldList({ fields }: { fields: readonly Field[] }) {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1">
      {fields.map((field) => (
        <div key={field.label} className="contents">
          <dt className="text-muted">{field.label}</dt>
          <dd className="wrap-anywhere">
            <Value {...field} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The facts under a page's title. */
export function FieldRow({ fields }: { fields: readonly Field[] }) {
  return (
    <section aria-label="Summary">
      <dl className="flex flex-wrap gap-x-6 gap-y-1.5">
        {fields.map((field) => (
          <div key={field.label} className="min-w-0 max-w-56">
            <dt className="text-xs text-muted">{field.label}</dt>
            <dd title={field.value} className="truncate leading-6">
              <Value {...field} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Value({ value, href }: Field) {
  if (!href) return value;
  return (
    <Link
      href={href}
      className="underline decoration-faint underline-offset-3 -outline-offset-2 hover:decoration-ink"
    >
      {value}
    </Link>
  );
}
