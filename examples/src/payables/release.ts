import { STEADY_WORLD } from "../support/example.ts";
import { createPayablesAgent } from "./agent.ts";

/** For `belay check`, which reads exports and calls no function. */
export const { tools } = createPayablesAgent(STEADY_WORLD);
