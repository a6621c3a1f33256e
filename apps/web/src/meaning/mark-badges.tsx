import { Badge } from "../ui/badge.tsx";
import { LOOKS, type Mark } from "./marks.ts";

export function MarkIcon({ kind }: Pick<Mark, "kind">) {
  const { icon: Icon, color } = LOOKS[kind];
  return <Icon style={{ color }} />;
}

/** Quieter than a badge: for a state, and not a verdict. */
export function MarkLabel({ kind, label = LOOKS[kind].label }: Mark) {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <MarkIcon kind={kind} />
      <span className="truncate">{label}</span>
    </span>
  );
}

interface MarkBadgesProps {
  marks: readonly Mark[];
  /** Shows only the icons on a phone. */
  terse?: boolean;
}

export function MarkBadges({ marks, terse }: MarkBadgesProps) {
  return marks.map(({ kind, label = LOOKS[kind].label }) => (
    <Badge key={`${kind} ${label}`} color={LOOKS[kind].color}>
      <MarkIcon kind={kind} />
      <span className={terse ? "max-sm:sr-only" : undefined}>{label}</span>
    </Badge>
  ));
}
