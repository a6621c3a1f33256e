import { HttpError } from "../http-error.ts";

/** Bounds the bytes that all requests hold at once, from their first byte to their answer. */
export class BodyRoom {
  #free: number;

  constructor(bytes: number) {
    this.#free = bytes;
  }

  /** `take` throws if there is no room. Whatever it took is given back when `work` ends. */
  async use<Result>(work: (take: (bytes: number) => void) => Promise<Result>): Promise<Result> {
    let taken = 0;
    try {
      return await work((bytes) => {
        if (bytes > this.#free) {
          throw new HttpError(503, "Too many large requests are under way. Try again shortly.");
        }
        this.#free -= bytes;
        taken += bytes;
      });
    } finally {
      this.#free += taken;
    }
  }
}
