/** One line for each row, under the names of its fields. */
export function printTable(rows: readonly Record<string, string>[]): void {
  const names = Object.keys(rows[0] ?? {});
  const lines: string[][] = [names.map((name) => name.toUpperCase()), ...rows.map(Object.values)];
  const widths = names.map((_, at) => Math.max(...lines.map((cells) => cells[at]?.length ?? 0)));
  for (const cells of lines) {
    const padded = cells.map((cell, at) => cell.padEnd(widths[at] ?? 0));
    console.log(padded.join("  ").trimEnd());
  }
}

/** An ISO time in UTC, to the minute. */
export const timeCell = (at: string | null) => (at ? `${at.slice(0, 16)}Z` : "never");
