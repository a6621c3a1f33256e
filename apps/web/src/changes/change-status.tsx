import { Notice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import type { Change } from "./use-change.ts";

export function ChangeStatus({ change: { pending, refusal } }: { change: Change }) {
  return (
    <>
      {refusal && (
        <Notice role="alert" kind="error" title="Your change was not saved">
          {refusal}
        </Notice>
      )}
      <Progress pending={pending} />
    </>
  );
}
