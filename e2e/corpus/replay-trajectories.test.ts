import { configureWrites } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { createDataDir } from "../../packages/store/src/test-support/test-database.ts";
import { startBelay } from "../test-support/belay-process.ts";
import { readTrajectories, recordedTools, replay } from "./test-support/replay-trajectories.ts";

const corpus = process.env.BELAY_CORPUS;

describe.skipIf(!corpus)(
  "recorded conversations, replayed through runAgent",
  { timeout: 180_000 },
  () => {
    let belay;
    beforeAll(async () => {
      belay = await startBelay();
    });
    afterAll(() => belay.stop());

    // As one run, a conversation reuses its call ids and repeats its writes within a run.
    it.each([
      { project: "run-per-message", asOneRun: false },
      { project: "run-per-conversation", asOneRun: true },
    ])("reach the server with every call and error: $project", async ({ project, asOneRun }) => {
      const { expected, recordings } = readTrajectories(corpus);
      const { dataDir: stateDir, remove } = await createDataDir();
      const tracing = startTracing({ serviceName: "airline", url: belay.url, project });
      onTestFinished(() => tracing.shutdown().then(remove));
      configureWrites({ stateDir });
      const tools = recordedTools(Object.keys(expected.tools));

      const results = [];
      for (const recording of recordings) {
        const replayed = await replay(recording, tools, { asOneRun });
        expect(replayed.unused).toEqual([]);
        results.push(...replayed.results);
      }
      await tracing.flush();
      // One recording ends in a loop, making the same refused booking over and over.
      expect(results.flatMap(({ stopped }) => stopped?.reason ?? [])).toEqual(["no_progress"]);

      const read = async (path) =>
        (await fetch(`${belay.url}/api/v1/${path}?project=${project}`)).json();
      const figures = (await read("tools")).tools.map(({ name, calls, outcomes }) => [
        name,
        { calls, errors: outcomes.failed },
      ]);
      expect(Object.fromEntries(figures)).toEqual(expected.tools);
      // The reference masks differently, so a cause is known by its first words and its count.
      const cause = ([message, calls]) => [message.split(/ (?:#|<n>)/)[0], calls];
      const { groups } = await read("error-groups");
      expect(groups.map(({ message, calls }) => cause([message, calls])).sort()).toEqual(
        Object.entries(expected.errorGroups).map(cause).sort(),
      );
      const steps = results.reduce((sum, result) => sum + result.steps, 0);
      expect(await read("summary")).toMatchObject({
        traces: results.length,
        toolCalls: expected.toolCalls,
        modelCalls: steps,
        outputTokens: steps,
      });
      if (!asOneRun) return;
      const reusesAnId = ({ calls }) => new Set(calls.map(({ id }) => id)).size < calls.length;
      expect(results).toHaveLength(expected.runs);
      expect(results.filter(reusesAnId)).toHaveLength(expected.runsReusingACallId);
      expect(results.filter(({ success }) => success)).toHaveLength(expected.successfulRuns);
    });
  },
);
