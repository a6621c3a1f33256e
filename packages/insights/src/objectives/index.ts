export {
  burnSlices,
  type Reading,
  reasonToFire,
  reasonToRecover,
  type Standing,
  standingOf,
} from "./burn.ts";
export {
  describeObjective,
  type Events,
  OBJECTIVE_KINDS,
  OBJECTIVE_METRICS,
  type Objective,
  unitOf,
} from "./objective.ts";
export {
  type Counts,
  isHeard,
  RETIRED_AFTER_MS,
  reasonForSilence,
  type SilenceWatch,
  silenceSlices,
} from "./silence.ts";
