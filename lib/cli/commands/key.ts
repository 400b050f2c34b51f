import type { Command } from "commander";
import { listPeople } from "@/db/account-store";
import { COMMAND_LINE } from "@/db/audit-store";
import type { Database } from "@/db/database";
import { createKey } from "@/lib/accounts/keys";
import { personAt } from "@/lib/accounts/passwords";
import { emailSchema, type Person, ROLES, roleSchema } from "@/lib/domain/account";
import { StudioError } from "@/lib/domain/errors";
import { nameSchema } from "@/lib/domain/fields";
import { replaceSigningKey } from "@/lib/studio/hosting/signing-key";
import { readArgument } from "../arguments";
import { note, print } from "../terminal";
import { withAccounts } from "../with-database";

interface KeyOptions {
  name: string;
  role: string;
  owner?: string;
}

async function findOwner(database: Database, email: string | undefined): Promise<Person> {
  if (email !== undefined) return personAt(database, readArgument("--owner", emailSchema, email));
  const admin = (await listPeople(database)).find(
    ({ role, is_disabled }) => role === "admin" && !is_disabled,
  );
  if (!admin)
    throw new StudioError("invalid", "This workspace has no admin. Name the key's owner with --owner.");
  return admin;
}

async function create(options: KeyOptions): Promise<void> {
  const name = readArgument("--name", nameSchema, options.name);
  const role = readArgument("--role", roleSchema, options.role);
  const key = await withAccounts(async (database) =>
    createKey(database, { name, role, owner: await findOwner(database, options.owner) }, COMMAND_LINE),
  );
  await print(key);
}

async function replaceSigner(): Promise<void> {
  const signer = await withAccounts((database) => replaceSigningKey(database, COMMAND_LINE));
  note(
    "Replicas that follow the studio take the new key at their next poll. At their next deployment, pin it:",
  );
  await print(`STUDIO_BUNDLE_KEY=${signer}`);
}

export function addKeyCommand(program: Command): void {
  const key = program.command("key").description("manage API keys, and the key that signs bundles");
  key
    .command("create")
    .description("print a new API key for the data folder, even while the studio runs")
    .requiredOption("--name <name>", "what the key is for")
    .requiredOption("--role <role>", ROLES.join(", "))
    .option("--owner <email>", "the account that it acts for (default: the first admin)")
    .action(create);
  key
    .command("replace-signer")
    .description("sign bundles with a new key from now on, even while the studio and its replicas run")
    .action(replaceSigner);
}
