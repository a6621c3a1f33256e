import { getHost } from "../data/host.ts";
import { explainOrThrow } from "../data/problem.ts";
import { Notice } from "../ui/notice.tsx";
import { readViewer } from "../viewer/read-viewer.ts";
import { renderTrace } from "./trace.tsx";

interface TraceViewProps {
  project: string;
  traceId: string;
  spanId: string | undefined;
  variant: "page" | "drawer";
}

/** A trace that loads itself, and says in its own place why it cannot. */
export async function TraceView({ project, traceId, spanId }: TraceViewProps) {
  const { time } = await readViewer();
  const search = { project, span: spanId };
  try {
    return await renderTrace(traceId, { queries: getHost().queries, project, search, time });
  } catch (error) {
    return (
      <Notice kind="caution" title="This trace cannot be shown">
        {explainOrThrow(error).message}
      </Notice>
    );
  }
}
