import { CalendarOff } from "lucide-react";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { href, tracesHref } from "../url/href.ts";

export function NothingInRange({ things, project }: { things: string; project: string }) {
  const actions = (
    <>
      <ButtonLink href={href("", { project, range: "all" })}>Show all time</ButtonLink>
      <ButtonLink href={tracesHref({ project })}>Browse traces</ButtonLink>
    </>
  );
  return (
    <Card>
      <EmptyState icon={CalendarOff} title={`No ${things} in this range`} actions={actions}>
        The charts are drawn from {things}, and none match the range and filters.
      </EmptyState>
    </Card>
  );
}
