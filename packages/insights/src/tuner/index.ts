export { MIN_CALLS, recommend } from "./recommend.ts";
export type { RecordedCall, Sample } from "./sample.ts";
export { BadSettingsError, settingsOf } from "./settings.ts";
export { Tuner } from "./tuner.ts";
export * from "./views.ts";
