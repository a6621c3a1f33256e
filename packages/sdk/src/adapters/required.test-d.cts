// Each adapter takes what its library's CommonJS types describe. This checks the built package.
import type Anthropic from "@anthropic-ai/sdk";
import type { Tool } from "@belay/sdk";
import type * as anthropic from "@belay/sdk/anthropic";
import type * as langchain from "@belay/sdk/langchain";
import type * as mcp from "@belay/sdk/mcp";
import type * as openai from "@belay/sdk/openai";
import type * as agents from "@belay/sdk/openai-agents";
import type { StructuredTool } from "@langchain/core/tools";
import type { McpServer } from "@modelcontextprotocol/server";
import type { Tool as AgentTool } from "@openai/agents";
import type OpenAI from "openai";

declare const tool: Tool;
declare const app: { claude: Anthropic; gpt: OpenAI; server: McpServer };
declare const belay: {
  agents: typeof agents;
  anthropic: typeof anthropic;
  langchain: typeof langchain;
  mcp: typeof mcp;
  openai: typeof openai;
};

belay.anthropic.anthropicModel(app.claude, { model: "claude", max_tokens: 1 });
belay.openai.openaiModel(app.gpt, { model: "gpt" });
app.gpt.chat.completions.runTools({
  model: "gpt",
  messages: [],
  tools: belay.openai.withBelay([tool]),
});
belay.mcp.withBelay(app.server, [tool]);
belay.langchain.withBelay([tool]) satisfies StructuredTool[];
belay.agents.withBelay([tool]) satisfies AgentTool[];
