import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BodyRoom } from "./body-room.ts";
import { readBody } from "./read-body.ts";

const arriving = (body, headers = {}) => Object.assign(Readable.from([body]), { headers });

test("a body that does not fit beside the others gets 503, until they are answered", async () => {
  const room = new BodyRoom(1_000_000);
  const read = (request) => room.use((take) => readBody(request, 1_000_000, take));
  const body = Buffer.alloc(600_000);

  await room.use(async (take) => {
    await readBody(arriving(body), 1_000_000, take);
    await expect(read(arriving(body))).rejects.toMatchObject({ status: 503 });
    const small = arriving(gzipSync(body), { "content-encoding": "gzip" });
    await expect(read(small)).rejects.toMatchObject({ status: 503 });
    expect(await read(arriving(Buffer.alloc(300_000)))).toHaveLength(300_000);
  });
  expect(await read(arriving(Buffer.alloc(900_000)))).toHaveLength(900_000);
});
