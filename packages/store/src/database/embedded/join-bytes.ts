/** Joins chunks in memory that nothing else shares, so it can move to another thread uncopied. */
export function joinBytes(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = Buffer.allocUnsafeSlow(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}
