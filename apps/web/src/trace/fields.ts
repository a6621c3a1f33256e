export interface Field {
  label: string;
  value: string;
}

/** The entries that have something to say, in order. */
export function presentFields(entries: Record<string, string | false | null | undefined>): Field[] {
  return Object.entries(entries).flatMap(([label, value]) => (value ? [{ label, value }] : []));
}
