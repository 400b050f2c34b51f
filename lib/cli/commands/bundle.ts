import { existsSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import writeFileAtomic from "write-file-atomic";
import { openDatabase } from "@/db/database";
import { liveRelease } from "@/db/release-store";
import { dataFolder, packagePath } from "@/lib/config/paths";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { type Bundle, signBundle } from "@/lib/runtime/bundle";
import { findService } from "@/lib/runtime/find-service";
import { signingKey } from "@/lib/runtime/signing-key";
import { liveServicesOf } from "@/lib/runtime/studio-host";
import { note, print } from "../terminal";

interface BundleOptions {
  service: string;
  output?: string;
}

/** It opens the database alone, so it loads no model and can run beside the studio. */
async function readLiveBundle(service: string): Promise<Bundle> {
  const file = path.join(dataFolder(), "studio.db");
  if (!existsSync(file)) {
    throw new StudioError(
      "invalid",
      `There is no studio in ${dataFolder()}. Set STUDIO_DATA_DIR to its data folder.`,
    );
  }
  const database = openDatabase(file, packagePath("db", "migrations"));
  try {
    const live = findService(liveServicesOf(await liveRelease(database)), service);
    return signBundle(live, await signingKey(database));
  } finally {
    database.$client.close();
  }
}

async function writeBundle({ service, output }: BundleOptions): Promise<void> {
  const bundle = await readLiveBundle(service);
  const text = JSON.stringify(bundle, null, 2);
  if (output === undefined) await print(text);
  else {
    await writeFileAtomic(output, `${text}\n`).catch((cause: unknown) => {
      throw new StudioError("unavailable", `${output} could not be written: ${messageOf(cause)}`, { cause });
    });
  }
  note(`Release ${bundle.release.number} of ${bundle.service.content.name}. To pin its signer:`);
  note(`STUDIO_BUNDLE_KEY=${bundle.signature.signer}`);
}

export function addBundleCommand(program: Command): void {
  program
    .command("bundle")
    .description("write a service's part of the live release, signed")
    .requiredOption("--service <name>", "the service, by name or id")
    .option("--output <file>", "where to write it (default: standard output)")
    .action(writeBundle);
}
