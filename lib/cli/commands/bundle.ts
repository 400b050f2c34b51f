import type { Command } from "commander";
import { liveRelease } from "@/db/release-store";
import { signBundle } from "@/lib/formats/signed-bundle";
import { findService } from "@/lib/runtime/find-service";
import { signingKey } from "@/lib/studio/hosting/signing-key";
import { liveServicesOf } from "@/lib/studio/hosting/studio-host";
import { note } from "../terminal";
import { withDatabase } from "../with-database";
import { writeOutput } from "../write-output";

interface BundleOptions {
  service: string;
  output?: string;
}

async function writeBundle({ service, output }: BundleOptions): Promise<void> {
  const bundle = await withDatabase(async (database) => {
    const live = findService(await liveServicesOf(database, await liveRelease(database)), service);
    return signBundle(live, await signingKey(database));
  });
  await writeOutput(output, `${JSON.stringify(bundle, null, 2)}\n`);
  const { release, rollout } = bundle;
  const held = rollout
    ? `The rollout from release ${release.number} to ${rollout.newer.release.number}`
    : `Release ${release.number}`;
  note(`${held} of ${bundle.service.content.name}. To pin its signer:`);
  note(`STUDIO_BUNDLE_KEY=${bundle.signature.signer}`);
}

export function addBundleCommand(program: Command): void {
  program
    .command("bundle")
    .description("write a service's part of the live release, signed")
    .requiredOption("--service <name>", "the service, by name or id")
    .option("-o, --output <file>", "where to write it (default: standard output)")
    .action(writeBundle);
}
