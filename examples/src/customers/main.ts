import { runExample } from "../support/example.ts";
import { createSupportAgent } from "./agent.ts";

// The model sends a malformed id and too high a limit, reads the feedback and corrects both.
await runExample("support", async (world, asker) => {
  const lookup = { customerId: "#1284", orderLimit: 100 };
  const { messages, output } = await createSupportAgent(world).ask(lookup, asker);
  for (const { role, text } of messages)
    if (role === "tool") console.log("The model reads:", JSON.stringify(JSON.parse(text), null, 2));
  console.log(output);
});
