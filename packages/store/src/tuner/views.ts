import type { Prediction, Recommendation, Settings } from "@belay/insights/tuner";
import type { PolicyDocument } from "@belay/sdk/protocol";
import type { TrendQuery } from "../charts/views.ts";
import type { EchoedRange } from "../views.ts";

export interface TuningQuery extends TrendQuery {
  tool: string;
  /** The hash of the policy whose calls are replayed. That of the latest call by default. */
  policy?: string;
  settings: Settings;
  recommend?: boolean;
}

export const TUNING_STATES = ["ready", "no_calls", "third_party", "no_policy", "too_few"] as const;

export interface SampledPolicy {
  hash: string;
  version: string;
  /** Its share of the sampled calls. */
  share: number;
  lastSeenAt: string;
}

export interface TuningView extends EchoedRange {
  state: (typeof TUNING_STATES)[number];
  /** All that the tool had in the range. */
  calls: number;
  /** How many were replayed. All ran under `policy`, and none is invalid or cancelled. */
  sampledCalls: number;
  /** Latest first. */
  policies: SampledPolicy[];
  policy: string | null;
  document: PolicyDocument | null;
  prediction: Prediction | null;
  /** Null unless they were asked for. */
  recommendations: Recommendation[] | null;
}

export interface Tunings {
  /** Rejects with `BadSettingsError` if the tool could not be defined with the settings. */
  getTuning(query: TuningQuery): Promise<TuningView>;
}
