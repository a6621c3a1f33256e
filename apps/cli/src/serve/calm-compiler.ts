import { setFlagsFromString } from "node:v8";

/**
 * V8 optimises eagerly, on threads that compete with the server: a third of all CPU over the first
 * 100,000 spans. These settings halve that, and leave the speed of a warm server as it was.
 */
export function calmCompiler(): void {
  setFlagsFromString("--wasm-tiering-budget=100000000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  // PostgreSQL was optimised when it was built, and its largest functions make these passes slow.
  for (const pass of ["wasm-opt", "wasm-loop-unrolling", "wasm-loop-peeling", "turbo-splitting"]) {
    setFlagsFromString(`--no-${pass}`);
  }
}
