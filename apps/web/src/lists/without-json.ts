const JSON_START = /^\s*(?:\[\s*)*(?:\{\s*["<]|\[\s*")/;
const TOKEN = /"((?:[^"\\]|\\.)*)"?|[{}[\]]|([:,])/g;
const ESCAPE = /\\(?:u([0-9a-f]{4})|([nrt])|(.))/gi;

const unescaped = (text: string) =>
  text.replace(ESCAPE, (_, code, space, other) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : space ? " " : other,
  );

/** JSON as "key: value, key: value", for a cell. It is not parsed, since a preview may be cut. */
export function withoutJson(text: string): string {
  if (!JSON_START.test(text)) return text;
  return text
    .replace(TOKEN, (_, string, mark) => (mark ? `${mark} ` : unescaped(string ?? "")))
    .replace(/\s+/g, " ")
    .trim();
}
