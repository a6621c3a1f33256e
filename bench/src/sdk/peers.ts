import {
  ConsecutiveBreaker,
  circuitBreaker,
  ExponentialBackoff,
  fallback,
  handleAll,
  handleWhen,
  retry,
  TimeoutStrategy,
  timeout,
  wrap,
} from "cockatiel";
import CircuitBreaker from "opossum";
import { type Call, INPUT, TIMEOUT_MS, type Workload } from "./workload.ts";

/** `abortOnReturn: false` is cockatiel's fastest setting. */
export function cockatielCall(workload: Workload, abortOnReturn: boolean): Call {
  const transient = handleWhen(
    (error) => error instanceof Error && "status" in error && error.status === 503,
  );
  const policy = wrap(
    fallback(handleAll, () => workload.fallback(INPUT)),
    retry(transient, { maxAttempts: 2, backoff: new ExponentialBackoff() }),
    circuitBreaker(transient, { halfOpenAfter: 10_000, breaker: new ConsecutiveBreaker(10) }),
    timeout(TIMEOUT_MS, { strategy: TimeoutStrategy.Aggressive, abortOnReturn }),
  );
  return (input) => policy.execute(() => workload.primary(input));
}

/** It has no retries. Its statistics are off, and its breaker never opens. */
export function opossumCall(workload: Workload): Call {
  const breaker = new CircuitBreaker(workload.primary, {
    timeout: TIMEOUT_MS,
    errorThresholdPercentage: 101,
    rollingPercentilesEnabled: false,
    enableSnapshots: false,
  }).fallback(workload.fallback);
  return (input) => breaker.fire(input);
}
