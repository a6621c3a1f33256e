import { createHash, randomBytes } from "node:crypto";
import type { QueryContext } from "../queries/context.ts";

/** 256 bits, in hexadecimal so that a double click selects it all and no shell takes it for a flag. */
export const randomSecret = () => randomBytes(32).toString("hex");

/** A random secret cannot be guessed, so it needs neither a salt nor a slow hash. */
export const hashSecret = (secret: string) => createHash("sha256").update(secret).digest("hex");

/** What signs cookies. The first process to need it makes it for all. */
export async function getCookieSecret({ prisma }: QueryContext): Promise<string> {
  const where = { name: "cookies" };
  await prisma.secret.createMany({
    data: { ...where, value: randomSecret() },
    skipDuplicates: true,
  });
  return (await prisma.secret.findUniqueOrThrow({ where })).value;
}
