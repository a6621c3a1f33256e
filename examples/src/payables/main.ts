import { drain, sleep } from "@belay/sdk";
import { runExample } from "../support/example.ts";
import { createPayablesAgent } from "./agent.ts";
import { overbilledInvoice } from "./invoices.ts";

await runExample("finance", async (world, asker) => {
  const { services, tools, ask } = createPayablesAgent(world);
  // An earlier run's invoice is still guarded, so each run takes new ones.
  const serial = Math.floor(world.now() / 1000) * 2;
  const [first, second] = [overbilledInvoice(serial), overbilledInvoice(serial + 1)];

  services.portal.failNext("lost_response");
  console.log("The portal's response is lost:", (await ask(first, asker)).output);
  console.log("The user asks again:", (await ask(first, asker)).output);

  services.mailer.failNext("lost_response");
  console.log("The mailer's response is lost:", (await ask(second, asker)).output);
  await sleep(1000);
  await drain(tools);
  console.log("Nothing has happened twice:", services.changes);
});
