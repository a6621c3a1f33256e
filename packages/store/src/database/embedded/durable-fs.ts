import { fstatSync, fsyncSync } from "node:fs";
import type { PGlite, postgresMod } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

type Options = Partial<postgresMod.PostgresMod>;

/** The parts of Emscripten's NODEFS that are needed here. */
interface EmscriptenNodeFs {
  stream_ops: { fsync?(stream: { nfd: number }): number };
  /** Turns Node's errors into the errno that PostgreSQL expects. */
  tryFSOperation(operation: () => void): void;
}

/** PGlite's file system for Node, which ignores fsync, made to honour it. */
export class DurableFs extends NodeFS {
  override init(pglite: PGlite, options: Options): Promise<{ emscriptenOpts: Options }> {
    return super.init(pglite, { ...options, preRun: [...(options.preRun ?? []), addFsync] });
  }
}

function addFsync(module: postgresMod.PostgresMod): void {
  const nodeFs: EmscriptenNodeFs = module.NODEFS;
  nodeFs.stream_ops.fsync = ({ nfd }) => {
    nodeFs.tryFSOperation(() => syncDescriptor(nfd));
    return 0;
  };
}

export function syncDescriptor(descriptor: number): void {
  // Windows neither needs nor allows it for a directory.
  if (process.platform === "win32" && fstatSync(descriptor).isDirectory()) return;
  fsyncSync(descriptor);
}
