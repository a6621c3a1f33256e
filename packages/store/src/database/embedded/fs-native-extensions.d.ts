// Pinned to 1.5, which has no types: 1.6 is built for Node-API 10 and crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  /** Locks the open file, exclusively unless `shared`, or returns false if another holds it. */
  export function tryLock(descriptor: number, options?: { shared: boolean }): boolean;
  export function waitForLock(descriptor: number): Promise<void>;
}
