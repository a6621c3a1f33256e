import { belay } from "./belay.ts";
import type { Dialect } from "./dialect.ts";
import { genAi } from "./gen-ai.ts";
import { openInference } from "./open-inference.ts";
import { openLlmetry } from "./open-llmetry.ts";
import { vercel } from "./vercel.ts";

/** The first that gives a span a role decides. The others borrow GenAI's keys, so it is last. */
export const DIALECTS: readonly Dialect[] = [belay, openInference, vercel, openLlmetry, genAi];
