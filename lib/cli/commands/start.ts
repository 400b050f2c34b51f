import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { Command } from "commander";
import { type Environment, readEnvironment } from "@/lib/config/environment";
import { dataFolder, packagePath } from "@/lib/config/paths";
import { StudioError } from "@/lib/domain/errors";
import { openStudio, type Studio } from "@/lib/studio/studio";
import { showEmbedderStatus } from "../embedder-status";
import { listen } from "../listen";
import { note, print } from "../terminal";

interface StartOptions {
  example: boolean;
}

async function openDataFolder(options: StartOptions): Promise<Studio> {
  try {
    return await openStudio(options);
  } catch (error) {
    // Errors from the file system and from SQLite carry a code; any other is not the folder's fault.
    if (!(error instanceof Error && "code" in error && /^(E[A-Z]+$|SQLITE_)/.test(String(error.code))))
      throw error;
    const message = `Cannot use the data folder ${dataFolder()} (${error.message}). Repair it, or set STUDIO_DATA_DIR to another.`;
    throw new StudioError("unavailable", message, { cause: error });
  }
}

async function serveUntilStopped({ STUDIO_HOST, PORT }: Environment): Promise<void> {
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  const app = next({ dev: false, dir: packagePath(), hostname: STUDIO_HOST, port: PORT });
  await app.prepare();
  const server = createServer(app.getRequestHandler());
  try {
    await print(`Behavior Studio is running at ${await listen(server, STUDIO_HOST, PORT)}`);
    note(`Your work is saved in ${dataFolder()}. Press Ctrl+C to stop.`);
    await stopped;
  } finally {
    server.close();
    server.closeAllConnections();
    await app.close();
  }
}

async function start(options: StartOptions): Promise<void> {
  const environment = readEnvironment();
  if (!existsSync(packagePath(".next", "BUILD_ID"))) {
    throw new StudioError(
      "unavailable",
      `The studio is not built yet. Run "npm run build" in ${packagePath()}.`,
    );
  }
  const studio = await openDataFolder(options);
  try {
    studio.models.onStatus(showEmbedderStatus({ failures: true }));
    await serveUntilStopped(environment);
  } finally {
    await studio.close();
  }
}

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("serve the studio, on STUDIO_HOST (127.0.0.1) and PORT (3000)")
    .option("--example", "fill an empty data folder with the sample workspace", false)
    .action(start);
}
