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

/** Records of about 100 characters. */
function answering(records: number): Workload {
  const offers = Array.from({ length: records }, (_, index) => ({
    seller: `Seller number ${index}`,
    url: `https://shop.example/offers/${1000 + index}`,
    price: 19.5 + index,
    stock: index,
  }));
  return { primary: async ({ id }) => ({ id, source: "primary", offers }), fallback };
}

export const WORKLOADS: Record<string, Workload> = {
  answers: { primary: async ({ id }) => ({ id, source: "primary" }), fallback },
  "answers 1 KB": answering(10),
  "answers 10 KB": answering(100),
  // An error that no contender retries or counts against its breaker, so that every call is alike.
  fails: {
    primary: async () => {
      throw new Error("Bad request");
    },
    fallback,
  },
};
