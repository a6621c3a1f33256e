const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/**
 * 32 hex digits: a stable name for a piece of text, and no defence against a forger. Web Crypto
 * has only asynchronous digests, and a tool is defined synchronously.
 */
export function hashText(text: string): string {
  return MULTIPLIERS.map((multiplier) => {
    let lane = text.length;
    for (let at = 0; at < text.length; at++) {
      lane = Math.imul(lane ^ text.charCodeAt(at), multiplier);
      lane ^= lane >>> 15;
    }
    return (lane >>> 0).toString(16).padStart(8, "0");
  }).join("");
}
