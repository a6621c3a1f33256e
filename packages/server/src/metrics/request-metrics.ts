import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { Counter, Histogram, type Registry } from "prom-client";
import type { ApiEnv } from "../api/declare.ts";

/** nginx's code for a client that left before the whole answer was sent. */
const CLIENT_LEFT = 499;

/** Labels a request by its route's pattern, never by its path. Every page is `/*`. */
export function requestMetrics(registry: Registry): MiddlewareHandler<ApiEnv> {
  const requests = new Counter({
    name: "belay_http_requests_total",
    help: "Requests that are over.",
    labelNames: ["route", "method", "code"],
    registers: [registry],
  });
  const durations = new Histogram({
    name: "belay_http_request_duration_seconds",
    help: "The time from a request's headers to the end of its answer.",
    labelNames: ["route"],
    registers: [registry],
  });

  return (c, next) => {
    const { outgoing } = c.env;
    const stop = durations.startTimer();
    outgoing.once("close", () => {
      const route = routePath(c);
      const code = outgoing.writableFinished ? outgoing.statusCode : CLIENT_LEFT;
      requests.inc({ route, method: c.req.method, code });
      stop({ route });
    });
    return next();
  };
}
