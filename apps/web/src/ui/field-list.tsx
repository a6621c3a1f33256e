export interface Field {
  label: string;
  value: string;
}

/** The entries that have something to say, in order. */
export function presentFields(entries: Record<string, string | false | null | undefined>): Field[] {
  return Object.entries(entries).flatMap(([label, value]) => (value ? [{ label, value }] : []));
}

export function FieldList({ fields }: { fields: readonly Field[] }) {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1">
      {fields.map(({ label, value }) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
