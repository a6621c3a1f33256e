export function checkVersion(format: string, found: number | undefined, known: number): void {
  if (found === known) return;
  throw new Error(
    `A stored ${format} has format ${found}, and this Belay reads format ${known}. Upgrade Belay.`,
  );
}
