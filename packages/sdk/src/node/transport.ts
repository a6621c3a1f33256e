import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { context } from "@opentelemetry/api";
import { core } from "@opentelemetry/sdk-node";
import type { Endpoint } from "../server/endpoint.ts";
import type { Reply } from "./delivery.ts";

const REQUEST_TIMEOUT_MS = 10_000;
/** Short, because a socket that is still connecting holds the process open even when unreferenced. */
const CONNECT_TIMEOUT_MS = 3000;

export function otlpRequest({ baseUrl, headers }: Endpoint, body: Uint8Array) {
  return {
    url: `${baseUrl}/v1/traces`,
    method: "POST",
    headers: { ...headers, "content-type": "application/x-protobuf" },
    body,
  };
}

/** Posts to the server without ever keeping the process alive, which `fetch` cannot promise. */
export class Transport {
  readonly #endpoint: Endpoint;
  readonly #client: typeof http | typeof https;
  readonly #agent: http.Agent;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#client = endpoint.baseUrl.startsWith("https:") ? https : http;
    this.#agent = new this.#client.Agent({ keepAlive: true });
  }

  /** `onSent` is called once the whole request has left. */
  post(body: Uint8Array, onSent: () => void): Promise<Reply> {
    // An instrumented request would make a span, whose export would make another.
    return context.with(core.suppressTracing(context.active()), () => this.#request(body, onSent));
  }

  close(): void {
    this.#agent.destroy();
  }

  #request(body: Uint8Array, onSent: () => void): Promise<Reply> {
    const { url, headers } = otlpRequest(this.#endpoint, body);
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    return new Promise((resolve, reject) => {
      const request = this.#client.request(url, {
        method: "POST",
        headers,
        agent: this.#agent,
        signal,
      });
      request.on("socket", (socket) => {
        socket.unref();
        if (!socket.connecting) return;
        const giveUp = () =>
          socket.connecting && request.destroy(new Error("connecting timed out"));
        setTimeout(giveUp, CONNECT_TIMEOUT_MS).unref();
      });
      request.on("response", (response) => {
        const head = { status: response.statusCode ?? 0, headers: response.headers };
        buffer(response).then((bytes) => resolve({ ...head, body: bytes }), reject);
      });
      request.on("error", reject).end(body, onSent);
    });
  }
}
