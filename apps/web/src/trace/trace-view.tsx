import { explainOrThrow } from "../data/problem.ts";
import { Notice } from "../ui/notice.tsx";
import { renderTrace, type TraceProps } from "./trace.tsx";

/** A trace within another page. It says in its own place why it cannot be shown. */
export async function TraceView(props: TraceProps) {
  try {
    return await renderTrace(props);
  } catch (error) {
    return (
      <Notice kind="caution" title="This trace cannot be shown">
        {explainOrThrow(error).message}
      </Notice>
    );
  }
}
