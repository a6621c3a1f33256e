import type { ImportReport } from "@belay/ingest";
import { href } from "../url/href.ts";

export type Upload =
  | { state: "waiting" }
  | { state: "sending"; share: number }
  | { state: "done"; report: ImportReport }
  | { state: "failed"; message: string };

const AGAIN = "What it had stored is kept, and importing the file again is safe.";

/** Resolves when the upload has ended, however it ended. `fetch` cannot tell how much has been sent. */
export function upload(
  project: string,
  file: File,
  signal: AbortSignal,
  show: (upload: Upload) => void,
): Promise<void> {
  const fail = (message: string) => show({ state: "failed", message });
  if (signal.aborted) return Promise.resolve(fail("Stopped before it began."));
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", href("/api/v1/import", { project }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) =>
      show({ state: "sending", share: loaded / (total || 1) });
    request.onload = () => {
      if (request.status === 200 && request.response)
        show({ state: "done", report: request.response });
      else
        fail(
          request.response?.error?.message ??
            `Belay answered with status ${request.status}. ${AGAIN}`,
        );
    };
    request.onerror = () =>
      fail(
        `The file could not be read, or Belay could not be reached. A folder must be dropped as its files. ${AGAIN}`,
      );
    request.onabort = () => fail(`Stopped. ${AGAIN}`);
    request.onloadend = () => resolve();
    signal.addEventListener("abort", () => request.abort());
    show({ state: "sending", share: 0 });
    request.send(file);
  });
}
