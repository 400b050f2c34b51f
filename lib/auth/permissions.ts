export const PERMISSIONS = ["read", "author", "simulate", "review", "configure"] as const;
export type Permission = (typeof PERMISSIONS)[number];

export interface Actor {
  name: string;
  permissions: readonly Permission[];
}

/** There are no accounts: whoever reaches the server acts as this one person. */
export const LOCAL_ACTOR: Actor = { name: "local", permissions: PERMISSIONS };
