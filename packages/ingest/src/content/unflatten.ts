const MAX_DEPTH = 8;
/** OpenInference names each item of a list, as in `0.message.tool_calls.0.tool_call.id`. */
const ITEM_NAMES = /(?<=^\d+|\.\d+)\.(?:message|message_content|tool_call)(?=\.)/g;

type Tree = Map<string, unknown>;

/** Rebuilds a list that was flattened into keys such as `0.role` and `0.tool_calls.1.name`. */
export function unflatten(entries: (readonly [string, unknown])[]): unknown {
  const root: Tree = new Map();
  for (const [key, value] of entries) {
    const path = key.replace(ITEM_NAMES, "").split(".", MAX_DEPTH);
    const leaf = path.pop() ?? "";
    let tree = root;
    for (const name of path) {
      const child = tree.get(name);
      const branch: Tree = child instanceof Map ? child : new Map();
      tree.set(name, branch);
      tree = branch;
    }
    tree.set(leaf, value);
  }
  return toPlain(root);
}

function toPlain(value: unknown): unknown {
  if (!(value instanceof Map)) return value;
  const entries = Array.from(value, ([key, item]) => [String(key), toPlain(item)] as const);
  const items = entries.filter(([key]) => /^\d+$/.test(key));
  if (items.length === 0) return Object.fromEntries(entries);
  return items.sort(([a], [b]) => Number(a) - Number(b)).map(([, item]) => item);
}
