import type { Project } from "./generated/client.ts";
import type { QueryContext } from "./queries/context.ts";
import { midnightOf } from "./rollups/tiers.ts";
import type { ProjectSettings, RetentionPeriods, SettingsChanges } from "./views.ts";

export class InvalidSettingsError extends Error {
  override readonly name = "InvalidSettingsError";
}

const DEFAULTS: ProjectSettings = {
  timeZone: "UTC",
  traceRetentionDays: null,
  rollupRetentionDays: null,
  tracesFrom: null,
  rollupsFrom: null,
};

export async function getSettings(
  { prisma, projects }: QueryContext,
  { project }: { project: string },
): Promise<ProjectSettings> {
  const id = await projects.idToRead(project);
  const row = await prisma.project.findUnique({ where: { id } });
  return row ? settingsOf(row) : DEFAULTS;
}

export async function updateSettings(
  { prisma, projects }: QueryContext,
  project: string,
  changes: SettingsChanges,
): Promise<ProjectSettings> {
  const id = await projects.idToWrite(project);
  // Checked as stored, so that two changes at once cannot each pass against the other's old value.
  return prisma.$transaction(async (tx) => {
    const row = await tx.project.update({ where: { id }, data: changes });
    checkPeriods(row);
    return settingsOf(row);
  });
}

function checkPeriods({ traceRetentionDays, rollupRetentionDays }: RetentionPeriods): void {
  if (rollupRetentionDays === null) return;
  if (traceRetentionDays !== null && traceRetentionDays <= rollupRetentionDays) return;
  const traces = traceRetentionDays === null ? "for ever" : `for ${inDays(traceRetentionDays)}`;
  throw new InvalidSettingsError(
    `Charts must be kept at least as long as traces, but traces would be kept ${traces} and charts for ${inDays(rollupRetentionDays)}.`,
  );
}

const inDays = (days: number) => (days === 1 ? "1 day" : `${days} days`);
const watermarkOf = (day: number) => (day === 0 ? null : midnightOf(day).toISOString());

function settingsOf(row: Project): ProjectSettings {
  return {
    timeZone: row.timeZone,
    traceRetentionDays: row.traceRetentionDays,
    rollupRetentionDays: row.rollupRetentionDays,
    tracesFrom: watermarkOf(row.tracesFromDay),
    rollupsFrom: watermarkOf(row.rollupsFromDay),
  };
}
