import { isRecord } from "../json.ts";

/** Tool name to version. Plain JSON. */
export type Pins = Readonly<Record<string, string>>;

interface Versioned {
  readonly name: string;
  readonly version: string;
}

/** By name, oldest first. */
export type Versions<Tool> = ReadonlyMap<string, readonly Tool[]>;

export function shelve<Tool extends Versioned>(tools: readonly Tool[]): Versions<Tool> {
  const versions = new Map<string, Tool[]>();
  for (const tool of tools) {
    const others = versions.get(tool.name) ?? [];
    if (others.some(({ version }) => compareVersions(version, tool.version) === 0)) {
      throw new TypeError(
        `Two tools are named "${tool.name}" with version ${tool.version}. Give one another name or version.`,
      );
    }
    versions.set(
      tool.name,
      [...others, tool].sort((a, b) => compareVersions(a.version, b.version)),
    );
  }
  return versions;
}

export function latestOf<Tool>(versions: Versions<Tool>): Tool[] {
  return [...versions.values()].flatMap((tools) => tools.slice(-1));
}

/** The pins have been through a session store, so they are checked. */
export function pinnedOf<Tool extends Versioned>(versions: Versions<Tool>, pins: unknown): Tool[] {
  if (!isRecord(pins) || Array.isArray(pins))
    throw new TypeError("Pins must be an object of tool names and versions, as `pins` gives.");
  const pinned = new Map<string, Tool>();
  for (const [name, version] of Object.entries(pins)) {
    const held = versions.get(name) ?? [];
    const tool = held.find((candidate) => candidate.version === String(version));
    if (!tool) {
      const has = held.map((other) => other.version).join(", ");
      throw new RangeError(
        `The session is pinned to version ${String(version)} of "${name}", but the registry has ${has ? `only ${has}` : "no such tool"}. Register that version until its sessions end, or drop the pin.`,
      );
    }
    pinned.set(name, tool);
  }
  return latestOf(versions).map((latest) => pinned.get(latest.name) ?? latest);
}

let collator: Intl.Collator | undefined;

/** Numbers compare as numbers, a leading "v" means nothing, and "2.0-beta" comes before "2.0". */
function compareVersions(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  const [releaseA, previewA] = partsOf(a);
  const [releaseB, previewB] = partsOf(b);
  return (
    collator.compare(releaseA, releaseB) ||
    Number(previewA === "") - Number(previewB === "") ||
    collator.compare(previewA, previewB)
  );
}

function partsOf(version: string): [release: string, preview: string] {
  const [release = "", preview = ""] = version.replace(/^v(?=\d)/i, "").split(/-([a-z].*)/i);
  return [release, preview];
}
