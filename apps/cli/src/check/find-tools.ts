import { type Agent, type AnyTool, readMore } from "@belay/sdk";

/** Every copy of the SDK marks its tools and agents with this, so `instanceof` is not needed. */
const MARK = Symbol.for("belay.retry");
/** Enough for `default.agents[0].registry.all[0]`, without touring all of an exported client. */
const MAX_DEPTH = 7;

/** The tools and agents among some exports, in arrays, objects, maps and registries too. It calls no function. */
export function findTools(modules: unknown[]): { tools: AnyTool[]; agents: Agent[] } {
  const tools: AnyTool[] = [];
  const agents: Agent[] = [];
  const seen = new Set<unknown>();
  let level = modules;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    level = level.flatMap((value) => {
      if (typeof value !== "object" || value === null || seen.has(value)) return [];
      seen.add(value);
      if (isAgent(value)) agents.push(value);
      if (!isTool(value)) return membersOf(value);
      if (value.name !== readMore.name) tools.push(value);
      return [];
    });
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  tools.sort((a, b) => compare(a.name, b.name) || compare(a.version, b.version));
  return { tools, agents };
}

function isTool(value: object): value is AnyTool {
  return orNothing(() => Object.hasOwn(value, MARK) && "callJson" in value) ?? false;
}

function isAgent(value: object): value is Agent {
  return orNothing(() => Object.hasOwn(value, MARK) && "definition" in value) ?? false;
}

function membersOf(value: object): unknown[] {
  if (value instanceof Map || value instanceof Set) return [...value.values()];
  if (ArrayBuffer.isView(value)) return [];
  const keys = orNothing(() => Object.keys(value)) ?? [];
  return keys.map((key) => orNothing(() => Reflect.get(value, key)));
}

/** A lazy client or a guard on the environment throws when it is looked at, and is no tool. */
function orNothing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
