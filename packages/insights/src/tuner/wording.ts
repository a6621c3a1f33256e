const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const share = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });

export const percent = (ratio: number) => share.format(ratio);
export const duration = (ms: number) =>
  ms < 1000 ? `${threeDigits.format(ms)} ms` : `${threeDigits.format(ms / 1000)} s`;
