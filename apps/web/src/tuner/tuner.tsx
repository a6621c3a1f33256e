import { settingsOf } from "@belay/insights/tuner";
import { LIMITS, settingsIn, settingsParams } from "@belay/server/tuner-params";
import type { TuningQuery } from "@belay/store/views";
import { SCOPE_KEYS, scopeOf } from "../charts/scope.ts";
import { ScopeHeader } from "../charts/scope-header.tsx";
import { findSubject } from "../charts/subject.ts";
import type { PageContext } from "../shell/project-page.tsx";
import { Notice } from "../ui/notice.tsx";
import { parseParams } from "../url/parse.ts";
import { Caveats } from "./caveats.tsx";
import { CodeCard } from "./code-card.tsx";
import { SETTING_KEYS } from "./fields.ts";
import { NotTunable } from "./not-tunable.tsx";
import { PolicySelect } from "./policy-select.tsx";
import { PredictionStrip, PredictionTiles } from "./prediction-tiles.tsx";
import { Recommendations } from "./recommendations.tsx";
import { SettingsForm } from "./settings-form.tsx";
import { ToolTabs } from "./tool-tabs.tsx";
import { describeSample } from "./wording.ts";

export const TUNER_KEYS = [...SCOPE_KEYS, "agent", "toolVersion", "policy", ...SETTING_KEYS];

export async function renderTuner(segment: string, context: PageContext) {
  const { search } = context;
  const { name, extent, labels } = await findSubject("tool", segment, context);
  const scope = scopeOf(context, extent, { tool: name });
  const params = parseParams(settingsParams, search);
  const settings = settingsIn(params);
  const query = { ...scope.query, tool: name, policy: params.policy, settings, recommend: true };
  const { tuning, refusal } = await tune(context, query);
  const { document, prediction } = tuning;
  // Settings go by a strategy's place, so a link to them names the policy that they change.
  const pinned = { ...search, policy: tuning.policy ?? undefined };
  const choices = {
    agent: labels.agents,
    environment: labels.environments,
    release: labels.releases,
  };
  return (
    <>
      <ScopeHeader {...{ context, scope, choices }} subject={{ kind: "Tool", name }} />
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <ToolTabs name={name} current="tuner" search={search} />
        <PolicySelect tuning={tuning} search={search} />
        {prediction && <p className="text-muted">{describeSample(tuning)}</p>}
      </div>
      {document && prediction ? (
        <>
          <PredictionTiles prediction={prediction} policy={document.policy} />
          <div className="grid items-start gap-4 xl:grid-cols-3">
            <div className="flex min-w-0 flex-col gap-4 xl:col-span-2">
              <SettingsForm
                search={pinned}
                settings={settings}
                limits={LIMITS}
                isWrite={document.policy.effect === "write"}
                budgetMs={document.policy.budgetMs}
                strategies={document.policy.strategies.map((strategy) => ({
                  name: strategy.name,
                  isCache: strategy.isCache,
                  recorded: settingsOf(strategy),
                }))}
              />
              {refusal ? (
                <Notice kind="failed" role="alert" title="The SDK would refuse these settings">
                  {refusal} The figures above are those recorded.
                </Notice>
              ) : (
                <Caveats prediction={prediction} sampledCalls={tuning.sampledCalls} />
              )}
              <CodeCard code={prediction.code} />
              <PredictionStrip prediction={prediction} policy={document.policy} />
            </div>
            <Recommendations
              recommendations={tuning.recommendations ?? []}
              isWrite={document.policy.effect === "write"}
              search={pinned}
            />
          </div>
        </>
      ) : (
        <NotTunable tuning={tuning} search={search} project={context.project} />
      )}
    </>
  );
}

/** A refusal comes midway through typing, so the form must stay. */
async function tune({ queries }: PageContext, query: TuningQuery) {
  try {
    return { tuning: await queries.getTuning(query) };
  } catch (error) {
    if (!(error instanceof Error && error.name === "BadSettingsError")) throw error;
    const tuning = await queries.getTuning({ ...query, settings: { strategies: [] } });
    return { tuning, refusal: error.message };
  }
}
