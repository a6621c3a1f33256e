/** What every contender is asked to do: a primary that answers or fails at once, then a fallback. */
export interface Workload {
  primary(input: Input): Promise<Output>;
  fallback(input: Input): Promise<Output>;
}

export type Input = typeof INPUT;
export type Output = { id: string; source: string };
export type Call = (input: Input) => Promise<Output | undefined>;

export const INPUT = { id: "SKU-100" };
export const TIMEOUT_MS = 3000;

const fallback = async ({ id }: Input) => ({ id, source: "fallback" });

export const WORKLOADS = {
  answers: { primary: async ({ id }) => ({ id, source: "primary" }), fallback },
  // An error that no contender retries or counts against its breaker, so that every call is alike.
  fails: {
    primary: async () => {
      throw new Error("Bad request");
    },
    fallback,
  },
} satisfies Record<string, Workload>;
