import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import which from "which";
import { listen } from "@/lib/cli/listen";

export const REDIS_PROGRAM = ["redis-server", "valkey-server"]
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);

export interface RedisServer {
  url: string;
  /** Again after `kill`, at the same address. It has what its folder has. */
  start(): Promise<void>;
  kill(): Promise<void>;
  signal(signal: NodeJS.Signals): void;
}

/** A real server on a free loopback port, which keeps its data as the one in `deploy/` does. */
export async function startRedis(folder: string): Promise<RedisServer> {
  const probe = createServer();
  const { port } = new URL(await listen(probe, "127.0.0.1", 0));
  await once(probe.close(), "close");
  const settings = {
    bind: "127.0.0.1",
    port,
    dir: folder,
    appendonly: "yes",
    maxmemory: "512mb",
    "maxmemory-policy": "volatile-lru",
    requirepass: "for-tests",
  };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  let child: ChildProcess | undefined;

  async function start(): Promise<void> {
    if (!REDIS_PROGRAM) throw new Error("This needs redis-server or valkey-server on the PATH.");
    const started = spawn(REDIS_PROGRAM, args, { stdio: ["ignore", "pipe", "inherit"] });
    child = started;
    for await (const line of createInterface(started.stdout)) {
      if (line.includes("Ready to accept connections"))
        return void setImmediate(() => started.stdout.resume());
    }
    throw new Error(`${REDIS_PROGRAM} ended before it was ready.`);
  }
  await start();
  return {
    url: `redis://:${settings.requirepass}@127.0.0.1:${port}`,
    start,
    async kill(): Promise<void> {
      if (child?.kill("SIGKILL")) await once(child, "exit");
    },
    signal: (signal) => void child?.kill(signal),
  };
}
