import type { Command } from "commander";
import { COMMAND_LINE } from "@/db/audit-store";
import { personAt, resetPassword } from "@/lib/accounts/passwords";
import { emailSchema } from "@/lib/domain/account";
import { readArgument } from "../arguments";
import { note, print } from "../terminal";
import { withAccounts } from "../with-database";

async function reset(address: string): Promise<void> {
  const email = readArgument("The email", emailSchema, address);
  await withAccounts(async (database) => {
    const person = await personAt(database, email);
    await print(await resetPassword(database, person, COMMAND_LINE));
    note(`${email} has this new password, and is signed out everywhere.`);
    if (person.is_disabled) note("The account is disabled. An admin has to enable it before it can sign in.");
  });
}

export function addPasswordCommand(program: Command): void {
  program
    .command("password")
    .description("manage passwords")
    .command("reset")
    .description("give an account a new, random password, and print it")
    .argument("<email>")
    .action(reset);
}
