import type { TraceDetail } from "@belay/store/views";
import { ForRole } from "../access/for-role.tsx";
import type { TimeFormat } from "../format/times.ts";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { Activity } from "../ui/activity.tsx";
import { Card } from "../ui/card.tsx";
import { FeedbackForm } from "./feedback-form.tsx";

export function FeedbackCard({ trace, time }: { trace: TraceDetail; time: TimeFormat }) {
  return (
    <Card aria-label="Feedback">
      <ForRole least="operator" to="give feedback" className="px-4 py-3">
        <FeedbackForm key={trace.traceId} traceId={trace.traceId} />
      </ForRole>
      {trace.feedback.length > 0 && (
        <ol className="border-t px-4 py-1.5">
          {trace.feedback.toReversed().map(({ id, success, actor, comment, at }) => (
            <Activity
              key={id}
              icon={<MarkIcon kind={success ? "success" : "no_success"} />}
              actor={actor ?? "The application"}
              deed={success ? "called it a success" : "said it was not a success"}
              text={comment}
              at={at}
              time={time}
            />
          ))}
        </ol>
      )}
    </Card>
  );
}
