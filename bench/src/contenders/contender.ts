import type { Headers } from "../client.ts";
import type { Load } from "../load.ts";
import type { Watched } from "../usage.ts";

/** How a load is sent. */
export interface Delivery {
  isJson: boolean;
  gzip: boolean;
  login: boolean;
}

/** A store of traces, as the benchmarks of ingest see it. */
export interface Contender {
  name: string;
  /** Its version, storage and protocol. */
  about: string;
  /** For one that is too slow for a whole load. */
  maxSpans?: number;
  /** Puts an OTLP request in its own protocol, before the clock starts. */
  encode(body: Uint8Array, delivery: Delivery): Uint8Array;
  start(folder: string, delivery: Delivery): Promise<Running>;
}

export interface Running extends Watched {
  url: string;
  post(body: Uint8Array, client: number): Promise<unknown>;
  /** The clock runs until this returns. One that acknowledges after its commit has nothing to wait for. */
  untilQueryable?(load: Load): Promise<void>;
  /** Fails unless what it has stored gives the load's figures. */
  check(load: Load): Promise<void>;
  stop(): Promise<void>;
}

export function headersFor({ isJson, gzip }: Delivery): Headers {
  return {
    "content-type": isJson ? "application/json" : "application/x-protobuf",
    ...(gzip && { "content-encoding": "gzip" }),
  };
}
