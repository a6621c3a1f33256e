import { randomBytes } from "node:crypto";
import { text } from "node:stream/consumers";
import { MIN_PASSWORD_CHARS } from "@belay/store/views";

/** Never from an argument, which the shell's history and the list of processes would show. */
export async function getPassword(generate = false): Promise<string> {
  if (generate) return randomBytes(12).toString("hex");
  return process.stdin.isTTY ? askTwice() : readPiped();
}

async function askTwice(): Promise<string> {
  const { default: ask } = await import("@inquirer/password");
  const terminal = { output: process.stderr };
  const validate = (typed: string) =>
    typed.length >= MIN_PASSWORD_CHARS || `Use at least ${MIN_PASSWORD_CHARS} characters.`;
  const password = await ask({ message: "Password:", mask: true, validate }, terminal);
  if (password === (await ask({ message: "Once more:", mask: true }, terminal))) return password;
  throw new Error("The two passwords differ. Nothing was changed.");
}

async function readPiped(): Promise<string> {
  const password = (await text(process.stdin)).replace(/[\r\n]+$/, "");
  if (/^.+$/.test(password)) return password;
  throw new Error("Give the password as one line on standard input, or use --generate.");
}
