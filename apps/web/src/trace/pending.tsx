/** Stands where fetched content will be, or says why it is not. */
export function Pending({ what, error }: { what: string; error: Error | undefined }) {
  return error ? (
    <p role="alert" className="p-4 text-muted">
      The {what} could not be loaded. {error.message}
    </p>
  ) : (
    <p role="status" className="p-4 text-muted">
      Loading the {what}…
    </p>
  );
}
