import type { ServerResponse } from "node:http";
import type {
  AccessLists,
  Handoffs,
  Housekeeping,
  Policies,
  Queries,
  Visit,
} from "@belay/store/views";

export type PageStore = Queries &
  Handoffs &
  Policies &
  AccessLists &
  Pick<Housekeeping, "getRebuild">;

type AdminQuery = "listKeys" | "listUsers" | "listDestinations" | "getRebuild";

/** Pages read the store directly, so each request is lent only what its visitor may see. */
export interface Host {
  visit: Visit;
  /** Throws for a visitor who has not signed in. */
  readonly queries: Omit<PageStore, AdminQuery>;
  /** Undefined for anyone but an admin. */
  adminQueries: Pick<PageStore, AdminQuery> | undefined;
  publicUrl: string | undefined;
  /** Sets the status of the page being rendered, which Next gives a page no way to do. */
  setStatus(status: number): void;
}

export function createHost(
  store: PageStore,
  { response, ...known }: Pick<Host, "visit" | "publicUrl"> & { response: ServerResponse },
): Host {
  const { role } = known.visit;
  return {
    ...known,
    get queries() {
      if (role) return store;
      throw new Error("A page read the store for a visitor who has not signed in.");
    },
    adminQueries: role === "admin" ? store : undefined,
    setStatus(status) {
      response.statusCode = status;
    },
  };
}
