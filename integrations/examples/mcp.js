import { withBelay } from "@belay/sdk/mcp";
import { startTracing } from "@belay/sdk/node";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { input, liveStock, price, stockPolicy } from "./support/shop.js";

startTracing({ serviceName: "mcp-example" });

const server = new McpServer({ name: "shop", version: "1" });
const get_stock = server.registerTool("get_stock", { inputSchema: input }, liveStock);
const snapshot = {
  name: "snapshot",
  run: () => ({ content: [{ type: "text", text: "12 in stock" }] }),
};
withBelay(
  server,
  { get_price: price, get_stock },
  { declare: { get_stock: { ...stockPolicy, fallbacks: [snapshot] } } },
);

const client = new Client({ name: "buyer", version: "1" });
const [near, far] = InMemoryTransport.createLinkedPair();
await Promise.all([server.connect(far), client.connect(near)]);

for (const name of ["get_price", "get_stock"]) {
  const { content } = await client.callTool({ name, arguments: { sku: "lamp" } });
  console.log(content[0].text);
}
await client.close();
