import { formatCount } from "@belay/insights/numbers";

/** Empty where no usage was reported, which is not the same as none. */
export function formatTokens(usage: { inputTokens: number; outputTokens: number }): string {
  const { inputTokens, outputTokens } = usage;
  if (inputTokens + outputTokens === 0) return "";
  return `${formatCount(inputTokens)} in · ${formatCount(outputTokens)} out`;
}
