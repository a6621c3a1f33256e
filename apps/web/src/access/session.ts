import type { Role, Visit } from "@belay/store/views";
import { createContext, use } from "react";
import { isAtLeast } from "./roles.ts";

export interface Session extends Visit {
  /** Offers the login over the page, which keeps what has been typed in it. */
  signInAgain(): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("This control needs a SessionProvider around it.");
  return session;
}

export const useIsAtLeast = (least: Role) => isAtLeast(useSession().role, least);
