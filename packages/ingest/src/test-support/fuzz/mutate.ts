import { EXACT_RESPELLINGS, JAEGER_RESPELLINGS } from "../../files/test-support/respellings.ts";
import { asJson, asProtobuf } from "../otlp.ts";
import { SEEDS } from "./seeds.ts";

/** A whole number from 0 up to `below`. */
type Random = (below: number) => number;

const SPELLINGS = Object.values({ ...EXACT_RESPELLINGS, ...JAEGER_RESPELLINGS });
const ODD_VALUES = [
  ...[null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null], { toString: 1 }],
  ...["", "\0", "\ud800", "NaN", "-Infinity", "__proto__", "other", "é".repeat(600)],
  ...["18446744073709551615", "-9223372036854775808", "946684800000000000", "7258118399999999999"],
  ...[
    '{"password":"x"}',
    '"\\"\\\\u0000\\""',
    '[{"role":"user","content":"\\ud800',
    "0".repeat(16),
  ],
];
const ODD_BYTES = [
  ...["00", "ff", "80", "0a00", "1200", "ffffffff0f", "ffffffffffffffffff01", "eda080", "1f8b"].map(
    (hex) => Buffer.from(hex, "hex"),
  ),
  ...[...'{}[],:"\\\n', "\uFEFF", "NaN", "\\u0000", "1e999"].map((text) => Buffer.from(text)),
];

/** An endless run of damaged inputs, the same for the same seed. */
export function* mutants(seed: number): Generator<Buffer> {
  let state = seed;
  const random: Random = (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  for (;;) {
    const clean = pick(random, SEEDS);
    const spell = pick(random, [asJson, asProtobuf, pick(random, SPELLINGS)]);
    let bytes: Buffer;
    try {
      bytes = Buffer.from(spell(random(2) ? mutateTree(random, clean) : clean));
    } catch {
      // Not every spelling can write a damaged request.
      continue;
    }
    if (bytes[0] === 0x7b && random(3) === 0) bytes = mutateJson(random, bytes);
    for (let left = random(3); left > 0; left--) bytes = mutateBytes(random, bytes);
    yield bytes;
  }
}

const pick = <Item>(random: Random, items: Item[]) => items[random(items.length)];

/** Most damaged bytes fail at once. A changed value keeps the syntax, and so gets further. */
function mutateTree(random: Random, tree: unknown) {
  const copy = structuredClone(tree);
  const slots = slotsOf(copy);
  for (let left = 1 + random(3); left > 0; left--) {
    const [owner, key] = pick(random, slots);
    const [donor, donorKey] = pick(random, slots);
    const value = structuredClone(random(3) ? pick(random, ODD_VALUES) : donor[donorKey]);
    owner[random(8) ? key : donorKey] = value;
  }
  return copy;
}

function slotsOf(tree) {
  if (typeof tree !== "object" || tree === null) return [];
  return Object.keys(tree).flatMap((key) => [[tree, key], ...slotsOf(tree[key])]);
}

function mutateJson(random: Random, bytes: Buffer): Buffer {
  try {
    return asJson(mutateTree(random, JSON.parse(bytes.toString())));
  } catch {
    // JSON Lines are not one document.
    return bytes;
  }
}

function mutateBytes(random: Random, bytes: Buffer): Buffer {
  const [at, from] = [random(bytes.length), random(bytes.length)];
  const inserted = pick(random, [
    Buffer.of(random(256)),
    pick(random, ODD_BYTES),
    bytes.subarray(from, from + random(200)),
    Buffer.of(),
  ]);
  const removed = pick(random, [inserted.length, inserted.length, 0, random(50), bytes.length]);
  return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
}
