const [COMMA, OPEN_LIST, OPEN_OBJECT, QUOTE, BACKSLASH] = [0x2c, 0x5b, 0x7b, 0x22, 0x5c];

/** Whether parsing the JSON would make more than `most` values. An empty container counts twice. */
export function exceedsValues(json: string, most: number): boolean {
  if (json.length <= most) return false;
  let count = 0;
  for (let at = 0; at < json.length && count <= most; at++) {
    const code = json.charCodeAt(at);
    if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) count++;
    else if (code === QUOTE) {
      while (++at < json.length) {
        const inside = json.charCodeAt(at);
        if (inside === QUOTE) break;
        if (inside === BACKSLASH) at++;
      }
    }
  }
  return count > most;
}
