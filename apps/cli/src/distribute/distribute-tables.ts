import { formatCountOf } from "@belay/insights/numbers";
import { distribute } from "@belay/store";
import { chooseLocation } from "../admin/choose-location.ts";

export async function distributeTables(): Promise<void> {
  const location = chooseLocation(undefined);
  if (!("url" in location)) {
    throw new Error("Set DATABASE_URL to Belay's database on the Citus coordinator.");
  }
  const { moved, workers } = await distribute(location.url);
  console.log(
    moved.length === 0
      ? "The tables are already distributed."
      : `Distributed ${formatCountOf(moved.length, "table")} over ${formatCountOf(workers, "worker")}.`,
  );
}
