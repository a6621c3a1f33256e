import { nameParam } from "@belay/server/params";
import type { Metadata } from "next";
import { NotFoundError } from "../data/problem.ts";
import { extentOf } from "../range/choose-range.ts";
import type { PageContext } from "../shell/project-page.tsx";
import { parseParams, type RawSearch } from "../url/parse.ts";

export interface SubjectPageProps {
  /** Next decodes it for `generateMetadata`, but not for the page. */
  params: Promise<{ name: string }>;
  searchParams: Promise<RawSearch>;
}

export async function subjectMetadata({ params }: SubjectPageProps): Promise<Metadata> {
  return { title: nameParam.safeParse((await params).name).data };
}

/** The agent or tool that a page's path names. */
export async function findSubject(kind: "agent" | "tool", segment: string, context: PageContext) {
  const { queries, project, projects } = context;
  const name = parseParams(nameParam, decodeURIComponent(segment), "name");
  const extent = extentOf(projects, project);
  const labels = await queries.getFilterOptions({ project });
  if (!extent || !labels[`${kind}s`].includes(name)) {
    throw new NotFoundError(`Project “${project}” has no ${kind} named “${name}”.`);
  }
  return { name, extent, labels };
}
