/** A browser would resolve "." and "..", even escaped, so they get a tilde that the server removes. */
export const segmentOf = (name: string) => encodeURIComponent(name.replace(/^~*\.\.?$/, "~$&"));
