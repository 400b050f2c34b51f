import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { Command } from "commander";
import { workspaceKind } from "@/db/installation-store";
import { readEnvironment } from "@/lib/config/environment";
import { isLocalOnly } from "@/lib/config/loopback";
import { dataFolder, packagePath } from "@/lib/config/paths";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { logEmbedder } from "@/lib/runtime/telemetry/log";
import { stdoutLog } from "@/lib/runtime/telemetry/stdout-log";
import { startTracing } from "@/lib/runtime/telemetry/tracing";
import { checkAfterUpgrade } from "@/lib/shipping/releases/upgrade-check";
import { openStudio } from "@/lib/studio/create-studio";
import { canBeSample, expectSampleIsLocal, makeSample } from "@/lib/studio/first-run/sample";
import type { Studio } from "@/lib/studio/studio";
import { showEmbedderStatus } from "../embedder-status";
import { listen } from "../listen";
import { note, print } from "../terminal";
import { ensureSqlite } from "../with-database";

interface StartOptions {
  example: boolean;
}

async function openDataFolder(): Promise<Studio> {
  try {
    return await openStudio(stdoutLog());
  } catch (error) {
    // Errors from the file system and from SQLite carry a code; any other is not the folder's fault.
    if (!(error instanceof Error && "code" in error && /^(E[A-Z]+$|SQLITE_)/.test(String(error.code))))
      throw error;
    const message = `Cannot use the data folder ${dataFolder()} (${error.message}). Repair it, or set STUDIO_DATA_DIR to another.`;
    throw new StudioError("unavailable", message, { cause: error });
  }
}

/** Otherwise the first stranger to find the studio would become its admin. */
async function offerSetupLink({ database, environment, firstRun }: Studio, url: string): Promise<void> {
  if (isLocalOnly(environment) || (await workspaceKind(database)) !== "new") return;
  const link = new URL(`/welcome#${firstRun.setupToken}`, environment.STUDIO_URL ?? url);
  // A container listens on every address, which is none that a browser can open.
  if (["0.0.0.0", "[::]"].includes(link.hostname)) link.hostname = "127.0.0.1";
  await print(`To become its admin, open this one-time link: ${link}`);
  note("The example is not offered, as other machines can reach this studio.");
}

/** For a studio whose screens nobody opens. A pass is told on screen alone. */
async function warnAfterUpgrade(studio: Studio): Promise<void> {
  try {
    const check = await checkAfterUpgrade(studio);
    if (!check || check.failures.length === 0) return;
    note(
      [`Since the upgrade, release ${check.release} fails its safety suite:`, ...check.failures].join("\n"),
    );
  } catch (error) {
    if (studio.database.$client.open)
      note(`The safety suite could not run after the upgrade. ${messageOf(error)}`);
  }
}

async function serveUntilStopped(studio: Studio): Promise<void> {
  const { STUDIO_HOST, PORT } = studio.environment;
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  const app = next({ dev: false, dir: packagePath(), hostname: STUDIO_HOST, port: PORT });
  await app.prepare();
  const server = createServer(app.getRequestHandler());
  try {
    const url = await listen(server, STUDIO_HOST, PORT);
    await print(`Behavior Studio is running at ${url}`);
    await offerSetupLink(studio, url);
    note(`Your work is saved in ${dataFolder()}. Press Ctrl+C to stop.`);
    void warnAfterUpgrade(studio);
    await stopped;
  } finally {
    server.close();
    server.closeAllConnections();
    await app.close();
  }
}

async function start(options: StartOptions): Promise<void> {
  // A bad setting is reported before anything is opened.
  readEnvironment();
  if (!existsSync(packagePath(".next", "BUILD_ID"))) {
    throw new StudioError(
      "unavailable",
      `The studio is not built yet. Run "npm run build" in ${packagePath()}.`,
    );
  }
  await ensureSqlite();
  const studio = await openDataFolder();
  const stopTracing = startTracing(studio.log);
  try {
    studio.models.onStatus(showEmbedderStatus({ failures: true }));
    studio.models.onStatus(logEmbedder(studio.log));
    await expectSampleIsLocal(studio);
    if (options.example && (await canBeSample(studio))) await makeSample(studio);
    await serveUntilStopped(studio);
  } finally {
    await studio.close();
    await stopTracing();
  }
}

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("serve the studio, on STUDIO_HOST (127.0.0.1) and PORT (3000)")
    .option("--example", "make an empty data folder the sample workspace, on loopback only", false)
    .action(start);
}
