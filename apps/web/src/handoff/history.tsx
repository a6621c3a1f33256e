import type { HandoffDetail, HandoffEvent } from "@belay/store/views";
import {
  CircleCheck,
  CircleUserRound,
  Clock,
  Inbox,
  type LucideIcon,
  MessageSquare,
  TriangleAlert,
  Undo2,
} from "lucide-react";
import { ForRole } from "../access/for-role.tsx";
import type { TimeFormat } from "../format/times.ts";
import { LOOKS } from "../meaning/marks.ts";
import { Activity } from "../ui/activity.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { NoteForm } from "./note-form.tsx";

const EVENTS: Record<HandoffEvent["kind"], { icon: LucideIcon; deed: string }> = {
  opened: { icon: Inbox, deed: "opened this handoff" },
  claimed: { icon: CircleUserRound, deed: "claimed it" },
  unclaimed: { icon: Undo2, deed: "released it" },
  note: { icon: MessageSquare, deed: "left a note" },
  resolved: { icon: CircleCheck, deed: "resolved it" },
  late_result: { icon: Clock, deed: "got a late result" },
  contradicted: { icon: TriangleAlert, deed: "got a result that contradicts the resolution" },
  superseded: { icon: TriangleAlert, deed: "saw the same write succeed" },
};

export function History({ handoff, time }: { handoff: HandoffDetail; time: TimeFormat }) {
  return (
    <Card aria-label="History">
      <CardHeader title="History" />
      <ol className="px-4 pb-2.5">
        {handoff.history.map(({ kind, actor, resolution, ...event }, index) => {
          const { icon: Icon, deed } = EVENTS[kind];
          const as = kind === "resolved" && resolution ? ` as “${LOOKS[resolution].label}”` : "";
          return (
            <Activity
              key={index}
              icon={<Icon />}
              actor={actor ?? "Belay"}
              deed={deed + as}
              time={time}
              {...event}
            />
          );
        })}
      </ol>
      <ForRole least="operator">
        <NoteForm id={handoff.id} />
      </ForRole>
    </Card>
  );
}
