// The entry for `require`, under which the library is another copy than the one that index.ts imports.
// Loading that one too would put OpenAI's trace exporter in place of the app's own processors.
const { tool: buildTool } = require("@openai/agents");
const { buildWrapped }: typeof import("./tool.ts") = require("./tool.js");
const { adaptTools }: typeof import("./with-belay.ts") = require("./with-belay.js");

module.exports = {
  tool: buildWrapped.bind(undefined, buildTool),
  withBelay: adaptTools.bind(undefined, buildTool),
};
