import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { appendAudit } from "./audit-store";
import { type Database, type Transaction, write } from "./database";
import { settings } from "./schema/settings";

/** Each is a row of `settings`. The last two appear when the key is first replaced. */
const signingSchema = z.object({
  signing_key: z.string(),
  signing_succession: z.array(z.object({ signer: z.string(), value: z.string() })).default([]),
  continuity_secret: z.string().optional(),
});
export type Signing = z.infer<typeof signingSchema>;

export const SIGNING_ROWS = signingSchema.keyof().options;

function read(from: Database | Transaction, create: () => string): Signing {
  const rows = from.select().from(settings).where(inArray(settings.key, SIGNING_ROWS)).all();
  const found = Object.fromEntries(rows.map(({ key, value }) => [key, value]));
  if ("signing_key" in found) return signingSchema.parse(found);
  from.insert(settings).values({ key: "signing_key", value: create() }).onConflictDoNothing().run();
  return read(from, create);
}

/** The first caller's `create` makes the workspace's private key. */
export async function readSigning(database: Database, create: () => string): Promise<Signing> {
  return read(database, create);
}

export function timesReplaced(from: Database | Transaction): number {
  const row = from.select().from(settings).where(eq(settings.key, "signing_succession")).get();
  return signingSchema.shape.signing_succession.parse(row?.value).length;
}

export interface Replacement {
  next: Required<Signing>;
  /** The public keys, for the audit log. */
  signers: { before: string; after: string };
}

export function replaceSigning(
  database: Database,
  create: () => string,
  replace: (current: Signing) => Replacement,
  actor: string,
): Promise<Replacement["signers"]> {
  return write(database, (transaction) => {
    const { next, signers } = replace(read(transaction, create));
    for (const [key, value] of Object.entries(next)) {
      transaction
        .insert(settings)
        .values({ key, value })
        .onConflictDoUpdate({ target: settings.key, set: { value } })
        .run();
    }
    appendAudit(transaction, {
      actor,
      action: "updated",
      subject_kind: "settings",
      subject_id: "signer",
      before: { signer: signers.before },
      after: { signer: signers.after },
    });
    return signers;
  });
}
