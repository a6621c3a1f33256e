// A library can have one set of types for `import` and another for `require`, and TypeScript picks by
// the format of the file that names it. So the adapters' declarations get a copy that is CommonJS.
import { cpSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";

const [dist = "dist"] = process.argv.slice(2);
const copy = join(dist, "require-types");
cpSync(join(dist, "adapters"), copy, {
  recursive: true,
  filter: (path) => path.endsWith(".d.ts") || extname(path) === "",
});
writeFileSync(join(copy, "package.json"), '{ "type": "commonjs" }\n');
