import {
  Bot,
  Box,
  CornerDownRight,
  Footprints,
  Hourglass,
  type LucideIcon,
  Sparkles,
  Wrench,
} from "lucide-react";
import type { WaterfallRow } from "./waterfall/waterfall-rows.ts";

const ROLES: Record<WaterfallRow["role"], { label: string; icon: LucideIcon }> = {
  run: { label: "Agent run", icon: Bot },
  step: { label: "Step", icon: Footprints },
  model: { label: "Model call", icon: Sparkles },
  call: { label: "Tool call", icon: Wrench },
  attempt: { label: "Attempt", icon: CornerDownRight },
  skip: { label: "Strategy", icon: CornerDownRight },
  wait: { label: "Wait", icon: Hourglass },
  other: { label: "Span", icon: Box },
};

export function RoleIcon({ role }: Pick<WaterfallRow, "role">) {
  const { label, icon: Icon } = ROLES[role];
  return <Icon role="img" aria-label={label} className="text-muted" />;
}
