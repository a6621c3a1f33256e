import { defineTool, lastGood, partial } from "@belay/sdk";
import { z } from "zod";
import type { World } from "../support/example.ts";
import { StandIn } from "../support/stand-in.ts";
import { type Article, findArticle } from "./library.ts";

export function createArticleServices({ random }: World) {
  return {
    extractor: new StandIn({ medianMs: 700, rateLimitRate: 0.14, unavailableRate: 0.02 }, random),
    publicArchive: new StandIn({ medianMs: 4200, unavailableRate: 0.08, hangRate: 0.1 }, random),
  };
}

/** It has no `onFailure`, to show how the contracts page and `belay check` flag that. */
export function defineArticleTool({
  extractor,
  publicArchive,
}: ReturnType<typeof createArticleServices>) {
  return defineTool({
    name: "get_article",
    description: "The text of a news article, by its address.",
    effect: "read",
    input: z.object({ url: z.url(), title: z.string() }),
    budgetMs: 12_000,
    strategies: [
      {
        name: "extractor",
        timeoutMs: 3000,
        retry: { attempts: 2, baseDelayMs: 400 },
        costPerCall: 0.005,
        run: ({ url }, { signal }) => extractor.answer(signal, () => findArticle(url)),
      },
      // It stands above the slow archive, and keeps what that finds for the next reader.
      lastGood({
        name: "internal_archive",
        scope: "shared",
        maxAgeMs: 6 * 3_600_000,
        reserveMs: 100,
      }),
      {
        name: "public_archive",
        timeoutMs: 8000,
        reserveMs: 6000,
        retry: { attempts: 1 },
        run: ({ url }, { signal }) => publicArchive.answer(signal, () => findArticle(url)),
      },
      {
        name: "title_only",
        reserveMs: 100,
        minCompleteness: 0,
        run: ({ url, title }) => partial<Article>({ url, title }, { completeness: 0.1 }),
      },
    ],
  });
}
