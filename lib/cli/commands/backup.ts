import type { Command } from "commander";
import { copyStudioFile } from "@/db/backup-store";
import { databaseFile } from "@/lib/config/paths";
import { restore } from "@/lib/studio/backup/restore";
import { note } from "../terminal";
import { ensureSqlite } from "../with-database";

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("copy the data folder's database to a new file, even while the studio runs")
    .argument("<file>")
    .action(async (file: string) => {
      await ensureSqlite();
      await copyStudioFile(databaseFile(), file);
      note(`Saved ${file}. It holds keys and conversations, so keep it private.`);
    });
  program
    .command("restore")
    .description("replace the data folder's database with a backup, even while the studio runs")
    .argument("<file>")
    .option(
      "--yes",
      "accept that safeguards stop running, that rolled-back versions return, or that a damaged database is set aside",
      false,
    )
    .action(async (file: string, { yes }: { yes: boolean }) => {
      await ensureSqlite();
      const { kept, notes } = await restore(file, databaseFile(), yes);
      note(`Restored ${file}.${kept ? ` What it replaced is in ${kept}.` : ""}`);
      for (const line of notes) note(line);
    });
}
