import { useRef, useState } from "react";
import { type Upload, upload } from "./upload.ts";

export interface FileImport {
  id: number;
  name: string;
  project: string;
  upload: Upload;
}

/** Imports files one after another, in the order given. */
export function useImports(project: string) {
  const [imports, setImports] = useState<FileImport[]>([]);
  const queue = useRef({
    last: Promise.resolve(),
    nextId: 0,
    stopper: new AbortController(),
  }).current;

  function add(files: Iterable<File>) {
    const { signal } = queue.stopper;
    for (const file of files) {
      const id = queue.nextId++;
      const show = (upload: Upload) =>
        setImports((all) => all.map((one) => (one.id === id ? { ...one, upload } : one)));
      setImports((all) => [...all, { id, name: file.name, project, upload: { state: "waiting" } }]);
      queue.last = queue.last.then(() => upload(project, file, signal, show));
    }
  }

  function stop() {
    queue.stopper.abort();
    queue.stopper = new AbortController();
  }

  const isBusy = imports.some(
    ({ upload }) => upload.state === "waiting" || upload.state === "sending",
  );
  return { imports, isBusy, add, stop, clear: () => setImports([]) };
}
