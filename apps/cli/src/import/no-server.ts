/** Why a request failed, such as "ECONNREFUSED". */
export function networkCode(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (!(cause instanceof Error)) throw error;
  return "code" in cause && typeof cause.code === "string" ? cause.code : cause.message;
}

export function noServer(url: string, error: unknown): Error {
  return new Error(
    `No server answers at ${url} (${networkCode(error)}). Start one with "belay serve", or name another with --url.`,
  );
}

export function notBelay(url: string): Error {
  return new Error(`${url} answers, but is not a Belay server.`);
}
