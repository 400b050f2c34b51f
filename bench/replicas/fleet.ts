import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";
import { listen } from "@/lib/cli/listen";
import { packagePath } from "@/lib/config/paths";

const START_MS = 300_000;

export interface Running {
  url: string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export async function freeAddress(): Promise<URL> {
  const server = createServer();
  const url = await listen(server, "127.0.0.1", 0);
  await once(server.close(), "close");
  return new URL(url);
}

/** The value of a metric that has no labels. */
export async function metricOf(url: string, name: string): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(new RegExp(`^${name} (\\S+)`, "m").exec(metrics)?.[1]);
}

export async function waitUntil(what: string, holds: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + START_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(200);
  }
}

/** The processes of one run, so that all of them end with it. */
export class Fleet {
  private readonly started: Running[] = [];

  constructor(private readonly folder: string) {}

  diskOf(address: URL): string {
    return path.join(this.folder, address.port);
  }

  startReplica(address: URL, from: string, variables: Record<string, string>): Promise<Running> {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENAI|STUDIO|OTEL)_/.test(name));
    const own = { PORT: address.port, STUDIO_DATA_DIR: this.diskOf(address) };
    const args = [packagePath("bin", "behavior-studio.js"), "serve", "--from", from, "--poll", "1"];
    const env = { ...Object.fromEntries(inherited), ...variables, ...own, NODE_ENV: "production" as const };
    return this.watch(
      spawn(process.execPath, args, { env, stdio: ["ignore", "ignore", "inherit"] }),
      address,
    );
  }

  /** With the proxy rules of deploy/nginx.conf. */
  async startNginx(replicas: readonly URL[]): Promise<Running> {
    const nginx = await which("nginx", {
      nothrow: true,
      path: `${process.env.PATH}${path.delimiter}/usr/sbin`,
    });
    if (!nginx) throw new Error("This benchmark needs nginx on the PATH.");
    const address = await freeAddress();
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (kind) => `${kind}_temp_path ${kind};`,
    );
    const config = path.join(this.folder, "nginx.conf");
    await writeFile(
      config,
      `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
      http {
        access_log off; ${folders.join(" ")}
        upstream replicas { ${replicas.map(({ host }) => `server ${host} fail_timeout=1s;`).join(" ")} }
        server {
          listen ${address.host};
          location / {
            proxy_pass http://replicas;
            proxy_http_version 1.1;
            proxy_next_upstream error timeout http_503 non_idempotent;
            add_header x-replica $upstream_addr;
          }
        }
      }`,
    );
    const args = ["-p", this.folder, "-e", "error.log", "-c", config];
    return this.watch(spawn(nginx, args, { stdio: ["ignore", "ignore", "inherit"] }), address);
  }

  async stop(): Promise<void> {
    await Promise.all(this.started.map((running) => running.stop()));
  }

  private async watch(child: ChildProcess, { origin }: URL): Promise<Running> {
    const exited = once(child, "exit");
    const running = {
      url: origin,
      async stop(signal?: NodeJS.Signals): Promise<void> {
        child.kill(signal);
        await exited;
      },
    };
    this.started.push(running);
    await waitUntil(origin, async () => {
      if (child.exitCode !== null) throw new Error(`${child.spawnargs.join(" ")} ended before it was ready.`);
      return (await fetch(`${origin}/api/ready`).catch(() => undefined))?.ok === true;
    });
    return running;
  }
}
