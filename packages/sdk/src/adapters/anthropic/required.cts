// The entry for `require`, under which the client is another copy than the one that index.ts imports.
const { ToolError } = require("@anthropic-ai/sdk/lib/tools/ToolError");
const { anthropicModel }: typeof import("./model.ts") = require("./model.js");
const { adaptTools }: typeof import("./with-belay.ts") = require("./with-belay.js");

module.exports = { anthropicModel, withBelay: adaptTools.bind(undefined, ToolError) };
