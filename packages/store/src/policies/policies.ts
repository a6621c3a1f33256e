import type { PolicyDocument } from "@belay/sdk/protocol";
import { ConflictError } from "../conflict-error.ts";
import { cleanText } from "../formats/text.ts";
import { checkVersion } from "../formats/version.ts";
import { LIMITS } from "../limits.ts";
import type { QueryContext } from "../queries/context.ts";
import type { AsJson, PolicyKey } from "./views.ts";

const FORMAT: PolicyDocument["formatVersion"] = 1;

/** Announcing a policy again makes it the latest, as it is after a release has been rolled back. */
export async function putPolicy(
  { prisma, projects }: QueryContext,
  { project, hash }: PolicyKey,
  document: AsJson<PolicyDocument>,
): Promise<void> {
  const projectId = await projects.idToWrite(project);
  const others = await prisma.policy.count({ where: { projectId, hash: { not: hash } } });
  if (others >= LIMITS.policiesPerProject) {
    const most = LIMITS.policiesPerProject.toLocaleString("en");
    throw new ConflictError(`The project has ${most} policies, which is the limit.`);
  }
  const stored = await prisma.$executeRaw`
    INSERT INTO "Policy" ("projectId", hash, "announcedAt", tool, version, document)
    VALUES (${projectId}, ${hash}, ${new Date()}, ${cleanText(document.name)},
      ${cleanText(document.version)}, ${JSON.stringify(document)})
    ON CONFLICT ("projectId", hash) DO UPDATE SET "announcedAt" = EXCLUDED."announcedAt"
    WHERE "Policy".document = EXCLUDED.document`;
  if (stored === 0) throw new ConflictError(`Another policy is already stored under ${hash}.`);
}

export async function getPolicy(
  { prisma, projects }: QueryContext,
  { project, hash }: PolicyKey,
): Promise<PolicyDocument | null> {
  const key = { projectId: await projects.idToRead(project), hash: cleanText(hash) };
  const row = await prisma.policy.findUnique({ where: { projectId_hash: key } });
  return row && documentOf(row.document);
}

export function documentOf(json: string): PolicyDocument {
  const document: PolicyDocument = JSON.parse(json);
  checkVersion("policy", document.formatVersion, FORMAT);
  return document;
}
