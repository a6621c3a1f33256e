import { nextParam } from "@belay/server/params";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { Login } from "../../access/login.tsx";
import { getHost } from "../../data/host.ts";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Sign in" };

export default async function LoginPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  const search = await searchParams;
  const { visit } = getHost();
  const next = nextParam.parse(search.next);
  if (visit.role) redirect(next);
  return <Login visit={visit} next={next} error={String(search.error)} />;
}
