/** Senders choose these names, and each one costs memory here and in Prometheus for good. */
export const MAX_PROJECTS = 100;
/** Pairs of tool and strategy, in all projects together. A tool by itself takes one place too. */
export const MAX_STRATEGIES = 2000;

const OTHER = "other";
/** No project can have this name, so no key is shown what is counted under it. */
const OTHER_PROJECTS = "_other";

export interface StrategyLabels {
  project: string;
  chain_name: string;
  strategy_name: string;
}

/** Admits names as they come. Once it is full, new ones are counted under "other". */
export class LabelLimits {
  readonly #projects = new Set<string>();
  readonly #strategies = new Map<string, StrategyLabels>();

  project(name: string): string {
    if (this.#projects.size < MAX_PROJECTS) this.#projects.add(name);
    return this.#projects.has(name) ? name : OTHER_PROJECTS;
  }

  /** `project` is one that has been through `project()`. */
  strategy(project: string, tool: string, strategy: string): StrategyLabels {
    const key = `${project}\0${tool}\0${strategy}`;
    const known = this.#strategies.get(key);
    if (known) return known;
    if (this.#strategies.size === MAX_STRATEGIES) {
      return { project, chain_name: OTHER, strategy_name: OTHER };
    }
    const labels = { project, chain_name: tool, strategy_name: strategy };
    this.#strategies.set(key, labels);
    return labels;
  }
}
