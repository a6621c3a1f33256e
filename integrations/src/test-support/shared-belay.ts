import { startBelay } from "../../../e2e/test-support/belay-process.ts";

/** One server for every test file. Each test that uses it has a project of its own. */
export default async function setup({ provide }) {
  const belay = await startBelay();
  provide("belayUrl", belay.url);
  return () => belay.stop();
}
