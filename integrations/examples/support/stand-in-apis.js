// Local servers in place of the model APIs. Each asks for the shop's two tools, then repeats what it was told.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const TOOLS = ["get_price", "get_stock"];
const ARGUMENTS = { sku: "lamp" };

async function serve(answer) {
  const server = createServer(async (request, response) => {
    const { status = 200, body } = answer(await json(request));
    response.writeHead(status, { "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { apiKey: "none", baseURL: `http://127.0.0.1:${server.address().port}` };
}

export const overloadedApi = () => serve(() => ({ status: 529, body: {} }));

export const openAiApi = () =>
  serve(({ messages }) => {
    const told = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    const tool_calls = TOOLS.map((name) => ({
      id: `call_${name}`,
      type: "function",
      function: { name, arguments: JSON.stringify(ARGUMENTS) },
    }));
    const [finish_reason, said] =
      told.length > 0 ? ["stop", { content: told.join("\n") }] : ["tool_calls", { tool_calls }];
    return { body: { choices: [{ finish_reason, message: { role: "assistant", ...said } }] } };
  });

export const anthropicApi = () =>
  serve(({ messages }) => {
    const blocks = [messages.at(-1).content].flat();
    const told = blocks.filter(({ type }) => type === "tool_result").map(({ content }) => content);
    const calls = TOOLS.map((name) => ({ type: "tool_use", id: name, name, input: ARGUMENTS }));
    const [stop_reason, content] =
      told.length > 0
        ? ["end_turn", [{ type: "text", text: told.join("\n") }]]
        : ["tool_use", calls];
    const usage = { input_tokens: 10, output_tokens: 5 };
    return { body: { id: crypto.randomUUID(), role: "assistant", content, stop_reason, usage } };
  });
