/** Someone else got there first. The message says who did what, and is fit to show. */
export class ConflictError extends Error {
  override readonly name = "ConflictError";
}
