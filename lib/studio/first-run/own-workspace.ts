import { z } from "zod";
import { addFirstAdmin } from "@/db/account-store";
import { workspaceKind } from "@/db/installation-store";
import { hashPassword } from "@/lib/accounts/passwords";
import { secretHash } from "@/lib/accounts/secrets";
import { isLocalOnly } from "@/lib/config/loopback";
import { emailSchema, newPasswordSchema, type Person } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { nameSchema } from "@/lib/domain/fields";
import type { Studio } from "../studio";

export const ownWorkspaceSchema = z.object({
  name: nameSchema,
  email: emailSchema,
  password: newPasswordSchema,
  /** From the link that `start` prints. Not needed on loopback. */
  token: z.string().max(200).default(""),
});

/** Creates the admin. A sample is set aside first, so the studio that is given back may be another. */
export async function startOwnWorkspace(
  studio: Studio,
  { name, email, password, token }: z.infer<typeof ownWorkspaceSchema>,
): Promise<{ studio: Studio; admin: Person }> {
  const kind = await workspaceKind(studio.database);
  if (kind === "own")
    throw new StudioError("conflict", "This workspace already has an admin. Sign in instead.");
  if (!isLocalOnly(studio.environment) && secretHash(token) !== secretHash(studio.firstRun.setupToken)) {
    throw new StudioError("forbidden", "Open the setup link that the studio printed when it last started.");
  }
  const passwordHash = await hashPassword(password);
  const own = kind === "sample" ? await studio.startOver() : studio;
  return { studio: own, admin: await addFirstAdmin(own.database, { name, email, passwordHash }) };
}
