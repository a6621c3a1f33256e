import { type Fault, MAX_PART_BYTES, type Part, TOO_LARGE } from "./part.ts";

const [NEWLINE, SPACE, QUOTE, COMMA, BACKSLASH] = [0x0a, 0x20, 0x22, 0x2c, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
/** Files that were joined with `cat` have a byte order mark before each document. */
const BETWEEN_DOCUMENTS = new Set(Buffer.from(" \t\r\n,\uFEFF"));

const FIRST_KEY = String.raw`\{\s*"(resource_?(spans|logs|metrics)|batches|data|trace|result)"`;
/** A line that starts a document even if the one before it is unfinished. */
const NEW_DOCUMENT = new RegExp(`^\uFEFF?${FIRST_KEY}`, "i");
/** A line where reading can go on after a fault. */
const FRESH_START = new RegExp(String.raw`^(\uFEFF?\{|[\s[]*${FIRST_KEY})`, "i");
/** The start of a document that is one long list, whose items stand alone. */
const LIST_OPENING =
  /^\{\s*("(?:trace|result)"\s*:\s*\{\s*)?"(?:resource_?spans|batches|data)"\s*:\s*\[/i;
const VISIBLE = /[!-\xff]/;
const LOOKAHEAD_BYTES = 128;
const PART_BYTES = 1024 * 1024;
const CUT_SHORT = "invalid JSON: it is cut short";

/** Cuts JSON Lines, a list of documents or one long document into parts, without parsing them. */
export async function* splitJson(chunks: AsyncIterable<Buffer>): AsyncGenerator<Part | Fault> {
  const splitter = new JsonSplitter();
  let unread: Buffer = Buffer.alloc(0);
  try {
    for await (const chunk of chunks) {
      const bytes = Buffer.concat([unread, chunk]);
      const end = Math.max(bytes.length - LOOKAHEAD_BYTES, 0);
      yield* splitter.scan(bytes, end);
      unread = bytes.subarray(end);
    }
  } catch (error) {
    // What was read before a damaged gzip gave out is still good.
    yield* splitter.scan(unread, unread.length);
    throw error;
  }
  yield* splitter.scan(unread, unread.length);
  yield* splitter.finish();
}

/** The list at which a long document is cut, and the text that makes each part whole again. */
interface List {
  depth: number;
  opening: Buffer;
  closing: Buffer;
}

class JsonSplitter {
  #bytes: Buffer = Buffer.alloc(0);
  #found: (Part | Fault)[] = [];
  #line = 1;
  #isInOuterList = false;

  #firstLine = 1;
  /** 0 between documents. */
  #depth = 0;
  #isInString = false;
  #isEscaped = false;
  #list: List | undefined;
  #pieces: Buffer[] = [];
  #size = 0;
  /** Set while passing over text that cannot be read. */
  #skipping: { fault: string; lastLine: number } | undefined;

  /** Reads up to `end`. The bytes after it are only looked at. */
  scan(bytes: Buffer, end: number): (Part | Fault)[] {
    this.#bytes = bytes;
    for (let at = 0; at < end; ) {
      if (this.#skipping) at = this.#skipLine(this.#skipping, at, end);
      else if (this.#depth > 0) at = this.#readDocument(at, end);
      else at = this.#readBetween(at);
    }
    return this.#found.splice(0);
  }

  finish(): (Part | Fault)[] {
    if (this.#depth > 0) this.#giveUp(CUT_SHORT);
    if (this.#skipping) return [this.#faultOf(this.#skipping)];
    return this.#isInOuterList ? [{ place: `line ${this.#line}`, fault: CUT_SHORT }] : [];
  }

  #readBetween(at: number): number {
    const byte = this.#bytes.readUInt8(at);
    if (byte === NEWLINE) this.#line++;
    this.#firstLine = this.#line;
    if (byte === OPEN_OBJECT) {
      this.#depth = 1;
      this.#list = listOf(this.#textAt(at));
      this.#keep(this.#bytes.subarray(at, at + 1));
    } else if (byte === OPEN_LIST || byte === CLOSE_LIST) {
      this.#isInOuterList = byte === OPEN_LIST;
    } else if (!BETWEEN_DOCUMENTS.has(byte)) {
      const [first] = this.#textAt(at);
      this.#isInOuterList = false;
      this.#giveUp(`it is not OTLP: it starts with ${JSON.stringify(first)}, where JSON has "{"`);
    }
    return at + 1;
  }

  /** Every byte of a file passes through this loop, so its state is kept in local variables. */
  #readDocument(start: number, end: number): number {
    const bytes = this.#bytes;
    let depth = this.#depth;
    let isInString = this.#isInString;
    let isEscaped = this.#isEscaped;
    let isItemEnd = false;
    let at = start;
    for (; at < end && depth > 0 && !isItemEnd; at++) {
      const byte = bytes[at];
      if (byte === NEWLINE) {
        if (isInString || this.#startsDocument(at + 1)) {
          this.#giveUp(isInString ? `${CUT_SHORT} inside a string` : CUT_SHORT);
          return at;
        }
        this.#line++;
      } else if (isInString) {
        isInString = isEscaped || byte !== QUOTE;
        isEscaped = !isEscaped && byte === BACKSLASH;
      } else if (byte === QUOTE) isInString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        if (depth-- === this.#list?.depth) this.#list = undefined;
      } else if (byte === COMMA && depth === this.#list?.depth) {
        isItemEnd = this.#size + at - start >= PART_BYTES;
      }
    }
    this.#depth = depth;
    this.#isInString = isInString;
    this.#isEscaped = isEscaped;

    this.#keep(bytes.subarray(start, isItemEnd ? at - 1 : at));
    if (this.#size > MAX_PART_BYTES) this.#giveUp(TOO_LARGE);
    else if (depth === 0) this.#endPart();
    else if (isItemEnd && this.#list) {
      this.#keep(this.#list.closing);
      this.#endPart();
      this.#keep(this.#list.opening);
    }
    return at;
  }

  #skipLine(skipping: { fault: string; lastLine: number }, start: number, end: number): number {
    if (this.#bytes[start] === NEWLINE && this.#bytes[start + 1] === NEWLINE) {
      this.#line++;
      return start + 1;
    }
    const rest = this.#bytes.subarray(start, end);
    const length = rest.indexOf(NEWLINE);
    const text = length < 0 ? rest : rest.subarray(0, length);
    if (VISIBLE.test(text.toString("latin1"))) skipping.lastLine = this.#line;
    if (length < 0) return end;

    this.#line++;
    if (FRESH_START.test(this.#textAt(start + length + 1))) {
      this.#found.push(this.#faultOf(skipping));
      this.#skipping = undefined;
    }
    return start + length + 1;
  }

  #startsDocument(at: number): boolean {
    return (this.#bytes[at] ?? 0) > SPACE && NEW_DOCUMENT.test(this.#textAt(at));
  }

  #textAt(at: number): string {
    return this.#bytes.toString("utf8", at, at + LOOKAHEAD_BYTES);
  }

  #keep(piece: Buffer): void {
    this.#pieces.push(piece);
    this.#size += piece.length;
  }

  #endPart(): void {
    const json = Buffer.concat(this.#pieces.splice(0));
    this.#found.push({ place: this.#placeTo(this.#line), json, firstLine: this.#firstLine });
    this.#size = 0;
    this.#firstLine = this.#line;
  }

  #giveUp(fault: string): void {
    this.#skipping = { fault, lastLine: this.#line };
    this.#pieces = [];
    this.#size = this.#depth = 0;
    this.#isInString = this.#isEscaped = false;
  }

  #faultOf({ fault, lastLine }: { fault: string; lastLine: number }): Fault {
    return { place: this.#placeTo(lastLine), fault };
  }

  #placeTo(lastLine: number): string {
    const first = this.#firstLine;
    return first === lastLine ? `line ${first}` : `lines ${first} to ${lastLine}`;
  }
}

function listOf(documentStart: string): List | undefined {
  const [opening, wrapper] = LIST_OPENING.exec(documentStart) ?? [];
  if (opening === undefined) return undefined;
  return {
    depth: wrapper ? 3 : 2,
    opening: Buffer.from(opening.replace(/\s/g, "")),
    closing: Buffer.from(wrapper ? "]}}" : "]}"),
  };
}
