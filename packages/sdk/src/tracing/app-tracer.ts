import { ProxyTracerProvider, type Tracer, type TracerProvider, trace } from "@opentelemetry/api";
import { SCOPE_NAME } from "../conventions.ts";
import { runtime } from "../runtime.ts";

const NO_PROVIDER = new ProxyTracerProvider().getDelegate();
let cached: { provider: TracerProvider; tracer: Tracer } | undefined;

/** The provider behind the API's proxy, if anyone has registered one. */
export function globalProvider(): TracerProvider | undefined {
  const proxy: TracerProvider & { getDelegate?(): TracerProvider } = trace.getTracerProvider();
  const provider = proxy.getDelegate?.() ?? proxy;
  return provider === NO_PROVIDER ? undefined : provider;
}

/** A tracer of the app's own provider. Asked at every call, since one may be registered late. */
export function appTracer(): Tracer | undefined {
  const provider = globalProvider();
  if (!provider || provider === runtime.ownProvider) return undefined;
  if (cached?.provider !== provider) cached = { provider, tracer: provider.getTracer(SCOPE_NAME) };
  return cached.tracer;
}
