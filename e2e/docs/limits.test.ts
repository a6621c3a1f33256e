import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EARLIEST_YEAR, LATEST_YEAR, LONGEST_DAYS } from "../../packages/ingest/src/check-span.ts";
import { INPUT_LIMITS as input } from "../../packages/ingest/src/limits.ts";
import { MAX_COUNT } from "../../packages/ingest/src/values.ts";
import { HTTP_LIMITS as http } from "../../packages/server/src/limits.ts";
import { MAX_PROJECTS, MAX_STRATEGIES } from "../../packages/server/src/metrics/label-limits.ts";
import { LIMITS as store } from "../../packages/store/src/limits.ts";

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20 };

test("the page of limits gives the numbers that the code holds", () => {
  const page = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const stated = [...page.matchAll(/^\| (.+?) +\| ([^|]*\d[^|]*)\|/gm)].map(([, what, limit]) => [
    what,
    [...limit.matchAll(/(\d[\d,]*)(?: ([KM]iB))?/g)].map(
      ([, digits, unit]) => Number(digits.replaceAll(",", "")) * (UNITS[unit] ?? 1),
    ),
  ]);
  expect(Object.fromEntries(stated)).toEqual({
    "OTLP body": [http.otlpBytes],
    "Spans in a request": [input.spansPerRequest],
    "Events and links in a request": [input.events],
    "Protobuf fields around the spans": [input.fields],
    "Values in OTLP/JSON": [input.jsonValues],
    "A resource, or a scope": [input.originBytes],
    "Those, once for each trace of a request": [input.repeatedOriginBytes],
    "Spans refused for one reason": [input.refusedSpans],
    "API body": [http.apiBytes, http.apiValues],
    "Journal body": [http.journalBytes, http.journalValues],
    "Time for a body to arrive": [http.bodySeconds],
    Nesting: [input.messageDepth],
    "Protobuf fields in a span": [input.fields],
    "An attribute's key": [input.keyBytes],
    "Start time": [EARLIEST_YEAR, LATEST_YEAR],
    Duration: [LONGEST_DAYS],
    "Spans in a trace": [store.spansPerTrace],
    "A value": [input.valueBytes],
    "Values in an attribute that holds JSON": [input.embeddedJsonValues],
    "A name, and an error message": [input.labelChars, input.errorChars],
    "Tags of a run, or skips of a call": [input.listedLabels],
    "Token count": [MAX_COUNT],
    "Memory for an opened trace": [store.openedTraceBytes],
    Projects: [store.projects],
    "Policies in a project": [store.policiesPerProject],
    "Series in a project's UTC day": [store.seriesPerDay],
    "Projects in `/metrics`": [MAX_PROJECTS],
    "Tools and strategies in `/metrics`": [MAX_STRATEGIES],
    "OTLP bodies and decoded spans in memory": [http.bodiesHeld * http.otlpBytes],
    "Bodies in memory for one API route": [http.apiRoomBytes],
    "Spans waiting to be written": [store.queuedSpans, store.queuedBytes],
    "Exchanges waiting for a project's journal": [store.queuedExchanges],
    "Imports at once": [http.importsAtOnce],
    Connections: [http.connections],
    "Time to finish requests after SIGTERM": [http.drainSeconds],
    "A part": [input.partBytes, input.spansPerPart],
    "Parts in a row with no valid span": [input.barrenParts],
    "Expansion of gzip, past the size of a part": [input.gzipRatio],
    "Silence in an upload": [http.importIdleSeconds],
    "Time for an upload": [http.requestMinutes],
  });
});
