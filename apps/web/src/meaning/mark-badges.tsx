import { Badge } from "../ui/badge.tsx";
import { LOOKS, type Mark } from "./marks.ts";

export function MarkIcon({ kind }: Pick<Mark, "kind">) {
  const { icon: Icon, color } = LOOKS[kind];
  return <Icon style={{ color }} />;
}

export function MarkBadges({ marks }: { marks: readonly Mark[] }) {
  return marks.map(({ kind, label = LOOKS[kind].label }) => (
    <Badge key={`${kind} ${label}`} color={LOOKS[kind].color}>
      <MarkIcon kind={kind} />
      <span className="truncate">{label}</span>
    </Badge>
  ));
}
