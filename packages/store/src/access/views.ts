/** Each role may do all that the one before it may. */
export const ROLES = ["viewer", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const KEY_SCOPES = ["agent", "read"] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

export const MIN_PASSWORD_CHARS = 12;
export const MAX_PASSWORD_CHARS = 128;

export interface UserView {
  id: string;
  /** In lower case. It signs the user's changes. */
  email: string;
  role: Role;
  /** Without one, the user signs in through OIDC. */
  hasPassword: boolean;
  createdAt: string;
  lastLoginAt: string | null;
}

export interface KeyIdentity {
  id: string;
  project: string;
  name: string;
  scope: KeyScope;
}

export interface KeyView extends KeyIdentity {
  /** The start of the key, to tell it from others. */
  hint: string;
  createdAt: string;
  /** To within a minute. */
  lastUsedAt: string | null;
  revokedAt: string | null;
}

/** What the server tells a page about whoever asks for it. */
export interface Visit {
  /** Whether login is on. While it is off, everyone is an admin. */
  login: boolean;
  /** Null for a stranger, who is shown only the login page. */
  role: Role | null;
  user: UserView | null;
  /** There is no admin yet. */
  setupNeeded: boolean;
  /** The name of the OIDC provider, if there is one. */
  oidcLabel: string | null;
}

export interface AccessLists {
  /** Newest first, revoked ones too. Of every project, unless one is named. */
  listKeys(query: { project?: string }): Promise<{ keys: KeyView[] }>;
  listUsers(): Promise<{ users: UserView[] }>;
}
