import { parentPort, workerData } from "node:worker_threads";
import { configureWrites } from "@belay/sdk";
import { type Period, playHistory, type Totals } from "./history.ts";

export interface WorkerData {
  period: Period;
  stateDir: string;
}

export type WorkerMessage = { progress: number } | { totals: Totals };

const { period, stateDir }: WorkerData = workerData;
configureWrites({ stateDir, strict: false });
const send = (message: WorkerMessage) => parentPort?.postMessage(message);
send({ totals: await playHistory(period, (progress) => send({ progress })) });
