import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeBackup, encodeBackup } from "./contents.ts";

const manifest = {
  takenAt: "2027-01-01T00:00:00.000Z",
  migrations: [{ name: "1_first", checksum: "a" }],
  tables: [{ name: "Project", columns: [{ name: "id", type: "integer" }] }],
  sequences: [{ name: "Project_id_seq", lastValue: "7" }],
};
const batches = ["first", "second"].map((text) => ({ table: 0, rows: Buffer.from(text) }));
const file = await buffer(encodeBackup(manifest, batches));
const FORMAT_AT = "BELAY BACKUP\0".length;

async function read(...chunks) {
  const backup = await decodeBackup(Readable.from(chunks));
  return { manifest: backup.manifest, batches: await Readable.from(backup.batches).toArray() };
}

/** Never change these bytes: they stand for the backups that people have. */
const FORMAT_1 = `
  QkVMQVkgQkFDS1VQAAH//gAAAK6TbGq8i2sAAICqqqrq/3Tns5qDmF0MQG9+uPnBwQ/uYGCgriZurm6qam4qogcHB9XJlaRc
  Dm1hgAGGd0zwgMHGmOMGQUb8oW7jfFZYDDSMHfUd9VciG/p/IqI7DFJYi9OwZ4F9/JFdYlj08ysUURj4N/tNaoKFQ5sM1D0j
  C+zA1qXsH/bo7LEmW4CwwEB/X7McISuvXNAmmYDwUTl7PvfpY+awzMIHDKITvblYGRYj2tQG1Lz7eRmSPOUXkhFzVie+2Kgf
  /5nMcEwriuszRi3ObooAAAAAAAnIHhkHCwKAZmlyc3QDz9yD3mfrNrBuEpOIq5JrapP8e7WpXKtKJv/JBXbwMD4AAAAAAApR
  F0i9iwKAc2Vjb25kA8KrXXuMzQ7F7I4nJ5dKGYMJV61NgewVMXC6DVTp6D2w//8AAAAAn2LN45YuemAEO5cZsTBgN/X3MwH6
  NVWXdE5JMEpOzQ8yQNfk`;

test("a file of format 1 can be read", async () => {
  expect(await read(Buffer.from(FORMAT_1, "base64"))).toEqual({ manifest, batches });
});

test("a file is read the same however it arrives", async () => {
  expect(await read(...[...file].map((byte) => Buffer.of(byte)))).toEqual({ manifest, batches });
});

test("a file that is cut anywhere is called short", async () => {
  for (let length = FORMAT_AT + 1; length < file.length; length++) {
    await expect(read(file.subarray(0, length))).rejects.toThrow("cut short");
  }
});

test("a file with a wrong bit anywhere is called damaged", async () => {
  for (let at = FORMAT_AT + 1; at < file.length; at++) {
    await expect(read(file.with(at, file[at] ^ 4))).rejects.toThrow("damaged");
  }
});

test.each([
  ["it is empty", Buffer.alloc(0)],
  ["not a Belay backup", Buffer.from('{"resourceSpans":[]}')],
  ["not a Belay backup", gzipSync(file)],
  ["has format 2, and this Belay reads format 1. Upgrade", file.with(FORMAT_AT, 2)],
  ["goes on after its end mark", Buffer.concat([file, file])],
  ["manifest cannot be read", await buffer(encodeBackup({ ...manifest, tables: 1 }, []))],
])("another file is refused: %s", async (message, bytes) => {
  await expect(read(bytes)).rejects.toThrow(message);
});
