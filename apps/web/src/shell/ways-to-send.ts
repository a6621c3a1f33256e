import { DEFAULT_PROJECT, PROJECT_HEADER } from "@belay/sdk/conventions";

export function waysToSend(url: string, project: string, needsKey: boolean) {
  // A key names its project.
  const named = (text: string) => (needsKey || project === DEFAULT_PROJECT ? "" : text);
  const header = needsKey
    ? '"Authorization=Bearer%20$BELAY_API_KEY"'
    : named(`${PROJECT_HEADER}=${project}`);
  return [
    {
      title: "Run the example agent, from Belay's folder",
      code: `BELAY_URL=${url}${named(` BELAY_PROJECT=${project}`)} node examples/dist/pricing/main.js`,
    },
    {
      title: "Trace your own tools with the SDK",
      code: `import { startTracing } from "@belay/sdk/node";\n\nstartTracing({ serviceName: "my-agent", url: "${url}"${named(`, project: "${project}"`)} });`,
    },
    {
      title: "Point any OpenTelemetry exporter here",
      code: `export OTEL_EXPORTER_OTLP_ENDPOINT=${url}\nexport OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf${header && `\nexport OTEL_EXPORTER_OTLP_HEADERS=${header}`}`,
    },
  ];
}
