import { isSecretKey, redactText } from "@belay/sdk/redaction";
import { ByBytes } from "./by-bytes.ts";

export interface Key {
  text: string;
  /** Its value is a secret, whatever it looks like. */
  namesSecret: boolean;
  /** Set when the key itself holds a secret. */
  redacted: string | undefined;
  /** Redaction, and the mending of invalid UTF-8, can make it longer than it came. */
  storedBytes: number;
}

export const keys = new ByBytes((reader): Key => {
  const text = reader.text();
  const redacted = redactText(text);
  return {
    text: asPropertyName(text),
    namesSecret: isSecretKey(text),
    redacted: redacted === text ? undefined : redacted,
    storedBytes: Buffer.byteLength(redacted),
  };
});

/** V8 keeps one copy of each property name and literal, and so compares them by address. */
function asPropertyName(text: string): string {
  return Object.keys({ __proto__: null, [text]: 0 })[0] ?? text;
}
