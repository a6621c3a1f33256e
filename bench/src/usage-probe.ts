/** Loaded into the server's process, where it answers each message with the resources used. */
process.on("message", () => {
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  process.send?.({ cpuUs: userCPUTime + systemCPUTime, rssBytes: process.memoryUsage.rss() });
});
process.channel?.unref();
