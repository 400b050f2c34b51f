import { type ApiKey, type Person, REVIEWER_ROLES, ROLES, type Role } from "@/lib/domain/account";

export { ROLES, type Role };

/** The one table of who may do what. The server enforces it, and the screens read it to offer only what will work. */
const HOLDERS = {
  read: ["admin", "designer", "reviewer", "viewer"],
  /** Use the playground, and run scenarios and batches. */
  simulate: ["admin", "designer", "reviewer", "viewer"],
  /** Save drafts, and submit them. */
  author: ["admin", "designer", "reviewer"],
  /** Give verdicts, and take the exceptions that an incident allows. */
  review: REVIEWER_ROLES,
  /** Ask the gate for a release. */
  publish: ["admin", "designer", "reviewer"],
  /** Read the inbox, which holds real users' messages, and acknowledge escalations. */
  answer: ["admin", "designer", "reviewer"],
  /** Set models and outbound addresses. */
  configure: ["admin"],
  /** Invite people, change their access, and make and revoke keys. */
  manage_access: ["admin"],
  /** Run live turns, fetch bundles and report decisions. */
  run: ["admin", "runtime"],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof HOLDERS;
const PERMISSIONS = Object.keys(HOLDERS) as Permission[];

export interface Actor {
  /** The account's email address, which never changes. A key acts under its owner's. */
  name: string;
  role: Role;
  permissions: readonly Permission[];
  /** The name of the API key, when the request came with one. */
  key?: string;
  /** Tells apart keys that share a name. */
  keyId?: string;
}

/** A verdict is a person's, so no key can give one, nor invite a reviewer who would. So is an acknowledgement. */
const FOR_PEOPLE_ONLY: readonly Permission[] = ["review", "manage_access", "answer"];

export function actorOf(name: string, role: Role, key?: string): Actor {
  const permissions = PERMISSIONS.filter(
    (permission) =>
      HOLDERS[permission].some((holder) => holder === role) &&
      !(key !== undefined && FOR_PEOPLE_ONLY.includes(permission)),
  );
  return { name, role, permissions, key };
}

/** Whether a key of this role could do nothing that its owner cannot. */
export function isWithinRole(role: Role, ownerRole: Role): boolean {
  const owners = actorOf("", ownerRole).permissions;
  return actorOf("", role).permissions.every((permission) => owners.includes(permission));
}

type Access = Pick<Person, "role" | "is_disabled">;

/** A key can do what both its own role and its owner's present role allow. */
export function keyPermissions({ name, role }: Pick<ApiKey, "name" | "role">, owner: Access): Permission[] {
  const owners = owner.is_disabled ? [] : actorOf("", owner.role).permissions;
  return actorOf("", role, name).permissions.filter((held) => owners.includes(held));
}

/** The person's keys that could do less after this change of their access. */
export function keysAffected(keys: readonly ApiKey[], person: Person, after: Access): ApiKey[] {
  return keys.filter((key) => {
    const left = keyPermissions(key, after);
    return key.owner.id === person.id && keyPermissions(key, person).some((held) => !left.includes(held));
  });
}

/** What real users said is for those who work on behaviors. A viewer sees the scores. */
export function mayReadRealText({ permissions }: Actor): boolean {
  return permissions.includes("author");
}

export function mayDeleteConversation({ name, permissions }: Actor, { author }: { author: string }): boolean {
  return author === name || permissions.includes("author");
}
