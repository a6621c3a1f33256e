import { parentPort, workerData } from "node:worker_threads";
import { type Period, playHistory, type Totals } from "./history.ts";

export type WorkerMessage = { progress: number } | { totals: Totals };

const period: Period = workerData;
const send = (message: WorkerMessage) => parentPort?.postMessage(message);
send({ totals: await playHistory(period, (progress) => send({ progress })) });
