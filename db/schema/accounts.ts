import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { PersonRole, Role } from "@/lib/domain/account";

// better-auth reads the first four tables, and names their camel-case fields.

const timestamps = {
  createdAt: integer("created_at", { mode: "timestamp_ms" })
    .notNull()
    .$defaultFn(() => new Date()),
  updatedAt: integer("updated_at", { mode: "timestamp_ms" })
    .notNull()
    .$defaultFn(() => new Date()),
};

/** No row is ever deleted: history names these people, and the gate counts them. */
export const people = sqliteTable("people", {
  id: text().primaryKey(),
  email: text().notNull().unique(),
  name: text().notNull(),
  /** An admin vouches for an address by inviting it. */
  emailVerified: integer("email_verified", { mode: "boolean" }).notNull().default(true),
  image: text(),
  role: text().$type<PersonRole>().notNull().default("viewer"),
  is_disabled: integer({ mode: "boolean" }).notNull().default(false),
  ...timestamps,
});

export const sessions = sqliteTable(
  "sessions",
  {
    id: text().primaryKey(),
    userId: text("person_id")
      .notNull()
      .references(() => people.id),
    token: text().notNull().unique(),
    expiresAt: integer("expires_at", { mode: "timestamp_ms" }).notNull(),
    ipAddress: text("ip_address"),
    userAgent: text("user_agent"),
    ...timestamps,
  },
  (table) => [index("sessions_by_person").on(table.userId)],
);

/** One way for a person to sign in: a password's hash, or an identity at the OIDC provider. */
export const credentials = sqliteTable(
  "credentials",
  {
    id: text().primaryKey(),
    userId: text("person_id")
      .notNull()
      .references(() => people.id),
    providerId: text("provider_id").notNull(),
    accountId: text("account_id").notNull(),
    password: text(),
    accessToken: text("access_token"),
    refreshToken: text("refresh_token"),
    idToken: text("id_token"),
    accessTokenExpiresAt: integer("access_token_expires_at", { mode: "timestamp_ms" }),
    refreshTokenExpiresAt: integer("refresh_token_expires_at", { mode: "timestamp_ms" }),
    scope: text(),
    ...timestamps,
  },
  (table) => [index("credentials_by_person").on(table.userId)],
);

/** OIDC sign-ins that are under way. */
export const verifications = sqliteTable(
  "verifications",
  {
    id: text().primaryKey(),
    identifier: text().notNull(),
    value: text().notNull(),
    expiresAt: integer("expires_at", { mode: "timestamp_ms" }).notNull(),
    ...timestamps,
  },
  (table) => [index("verifications_by_identifier").on(table.identifier)],
);

export const invitations = sqliteTable("invitations", {
  id: text().primaryKey(),
  email: text().notNull().unique(),
  role: text().$type<PersonRole>().notNull(),
  token_hash: text().notNull().unique(),
  invited_by: text().notNull(),
  expires_at: text().notNull(),
});

export const apiKeys = sqliteTable("api_keys", {
  id: text().primaryKey(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  start: text().notNull(),
  hash: text().notNull().unique(),
  owner_id: text()
    .notNull()
    .references(() => people.id),
  created_at: text().notNull(),
  last_used_at: text(),
});
