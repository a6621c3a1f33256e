import { formatPercent } from "@belay/insights/numbers";
import type { TuningView } from "@belay/store/views";
import type { Search } from "../url/href.ts";
import { ParamSelect } from "../url/param-select.tsx";
import { NO_SETTINGS } from "./fields.ts";

export function PolicySelect({ tuning, search }: { tuning: TuningView; search: Search }) {
  if (tuning.policies.length < 2) return null;
  const options = tuning.policies.map(({ hash, version, share }, index) => ({
    value: hash,
    label: `${index === 0 ? "Latest" : hash.slice(0, 7)}, version ${version}: ${formatPercent(share)} of calls`,
  }));
  const chosen = { ...search, ...NO_SETTINGS, policy: tuning.policy ?? undefined };
  return <ParamSelect name="policy" label="Policy" search={chosen} options={options} />;
}
