import { stringify } from "csv-stringify/sync";

type Pages = AsyncIterable<object[]>;

async function* toCsv(pages: Pages, columns: string[]) {
  let isFirst = true;
  for await (const rows of pages) {
    yield stringify(rows, {
      columns,
      header: isFirst,
      // Without it, Excel reads the file in the system's code page.
      bom: isFirst,
      record_delimiter: "windows",
      // Some spreadsheets split at semicolons or tabs, which would start a new cell inside the text.
      quoted_string: true,
      escape_formulas: true,
      cast: { boolean: String },
    });
    isFirst = false;
  }
}

async function* toJson(pages: Pages) {
  let opening = "[";
  for await (const rows of pages) {
    yield rows.length > 0
      ? `${opening}\n${rows.map((row) => JSON.stringify(row)).join(",\n")}`
      : "";
    if (rows.length > 0) opening = ",";
  }
  yield opening === "[" ? "[]\n" : "\n]\n";
}

export const LIST_FORMATS = {
  csv: { type: "text/csv; charset=utf-8", write: toCsv },
  json: { type: "application/json", write: toJson },
};
