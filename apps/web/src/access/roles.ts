import { ROLES, type Role } from "@belay/store/views";

export const ROLE_WORDS: Record<Role, { label: string; about: string }> = {
  viewer: { label: "Viewer", about: "Reads everything, and changes nothing." },
  operator: {
    label: "Operator",
    about: "Also resolves handoffs, runs reviews, sets objectives and gives feedback.",
  },
  admin: {
    label: "Admin",
    about: "Also imports and deletes traces, and manages settings, keys and users.",
  },
};

/** For drawing a page. The server decides again on every request. */
export const isAtLeast = (role: Role | null, least: Role) =>
  role !== null && ROLES.indexOf(role) >= ROLES.indexOf(least);
