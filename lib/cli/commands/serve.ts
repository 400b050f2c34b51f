import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { getRequestListener } from "@hono/node-server";
import { type Command, Option } from "commander";
import { z } from "zod";
import { StudioError } from "@/lib/domain/errors";
import { type ReplicaOptions, startReplica } from "@/lib/http/replica/start-replica";
import { DEFAULT_MAX_TURNS } from "@/lib/runtime/admission";
import { readReplicaSettings } from "@/lib/runtime/replica-settings";
import { stdoutLog } from "@/lib/runtime/telemetry/stdout-log";
import { startTracing } from "@/lib/runtime/telemetry/tracing";
import { numberFrom, parsedBy } from "../arguments";
import { listen } from "../listen";

/** Longer than a load balancer's, so that it never reuses a connection that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const LAST_REPLIES_MS = 20_000;
const IDLE_SWEEP_MS = 100;
/** Left to itself, V8 lets garbage take three times the room of what is in use, and a busy replica swells for minutes. */
const HEAP_GROWTH = "--heap-growing-percent=40";

interface ServeOptions extends ReplicaOptions {
  drain: number;
}

/** Takes no more connections, and lets the replies under way end. */
async function closeGracefully(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), LAST_REPLIES_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

async function serve(options: ServeOptions): Promise<void> {
  if (!options.bundle && options.from === undefined) {
    throw new StudioError("invalid", "Give --bundle FILE, or --from with the studio's address.");
  }
  const settings = readReplicaSettings();
  setFlagsFromString(HEAP_GROWTH);
  const log = stdoutLog();
  const stopTracing = startTracing(log);
  const replica = await startReplica(options, settings, log);
  try {
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    const listener = getRequestListener((request) => replica.fetch(request));
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
    const url = await listen(server, settings.host, settings.port);
    log.info({ event: "listening", url }, `The replica is running at ${url}`);
    await stopped;
    replica.beginStopping();
    log.info({ event: "stopping" }, "Finishing the requests under way.");
    await sleep(options.drain * 1000);
    await closeGracefully(server);
  } finally {
    await replica.close();
    await stopTracing();
  }
}

export function addServeCommand(program: Command): void {
  const address = parsedBy(
    z.url({ protocol: /^https?$/ }),
    "an address that starts with http:// or https://",
  );
  const count = parsedBy(z.coerce.number().int().min(1), "a whole number from 1");
  program
    .command("serve")
    .description("run releases without the studio, on STUDIO_HOST (127.0.0.1) and PORT (3000)")
    .addOption(new Option("--bundle <file...>", "run these bundles, one for each service").conflicts("from"))
    .option("--from <url>", "follow the live release of the studio at this address", address)
    .addOption(
      new Option("--report-to <url>", "with --bundle, the studio that gets escalations and decisions")
        .argParser(address)
        .conflicts("from"),
    )
    .option("--poll <seconds>", "how often to ask the studio", numberFrom(0.1, 3_600), 5)
    .option("--timeout <seconds>", "how long to wait for the chat model", numberFrom(1, 600), 30)
    .option(
      "--max-turns <count>",
      "how many turns to decide at once, shared between keys",
      count,
      DEFAULT_MAX_TURNS,
    )
    .option("--sample <count>", "report the ordinary turns of one conversation in so many", count, 1)
    .option("--drain <seconds>", "how long to go on taking requests after SIGTERM", numberFrom(0, 600), 0)
    .action(serve);
}
