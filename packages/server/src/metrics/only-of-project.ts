import { AggregatorRegistry, type Registry } from "prom-client";

/** A copy without the series of other projects. Those of the server as a whole stay. */
export async function onlyOfProject(registry: Registry, project: string): Promise<Registry> {
  const metrics = (await registry.getMetricsAsJSON()).map((metric) => ({
    ...metric,
    values: metric.values.filter(({ labels }) => (labels.project ?? project) === project),
  }));
  return AggregatorRegistry.aggregate([metrics]);
}
