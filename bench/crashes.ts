// Usage: npm run bench -- crashes [KILLS]
// Kills the built studio in the middle of saves, imports and publishes, and checks its database each time.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { listReleases } from "@/db/release-store";
import { verifyAudit } from "@/lib/audit/verify";
import { readEnvironment } from "@/lib/config/environment";
import { packagePath } from "@/lib/config/paths";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import { startSimilarity } from "@/lib/models/start-similarity";
import { createStudio } from "@/lib/studio/studio";
import { type Acknowledged, BEHAVIORS_PER_IMPORT, Refusal, sender, WRITERS } from "./crashes/writers";

const CLI = packagePath("bin", "behavior-studio.js");
const kills = Number(process.argv[2] ?? 50);
const folder = await mkdtemp(path.join(tmpdir(), "behavior-studio-bench-"));
const env = { ...process.env, NODE_ENV: "production" as const, PORT: "0", STUDIO_DATA_DIR: folder };
const acknowledged: Acknowledged = { personas: [], imports: [], releases: [] };
const embedder = startSimilarity({ model: DEFAULT_EMBEDDING_MODEL });
let key: string | undefined;

/** One write is timed, and the kill falls somewhere in the next of its kind. */
async function writeUntilKilled(round: number): Promise<void> {
  const server = spawn(process.execPath, [CLI, "start", "--example"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  try {
    const [line] = await once(createInterface({ input: server.stdout }), "line");
    key ??= execFileSync(process.execPath, [CLI, "key", "create", "--name", "bench", "--role", "designer"], {
      env,
    })
      .toString()
      .trim();
    const send = sender(String(line).match(/http:\S+/)?.[0] ?? "", key);
    const write = async (): Promise<void> => WRITERS[round % WRITERS.length]?.(send, acknowledged);
    await write();
    const started = performance.now();
    await write();
    void sleep(Math.random() * (performance.now() - started)).then(() => server.kill("SIGKILL"));
    while (true) await write();
  } catch (error) {
    if (error instanceof Refusal || !server.killed) throw error;
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
}

async function checkDatabase(): Promise<void> {
  const shared = (): typeof embedder => ({ ...embedder, close: async () => undefined });
  const studio = await createStudio(path.join(folder, "studio.db"), readEnvironment({}), shared);
  assert.equal(studio.database.$client.pragma("integrity_check", { simple: true }), "ok");
  assert.deepEqual((await verifyAudit(studio)).problems, []);

  const { personas, behaviors } = await studio.workspace();
  for (const id of acknowledged.personas)
    assert(
      personas.some((persona) => persona.id === id),
      "A save is lost.",
    );
  const batches = behaviors.flatMap(({ content }) => content.name.match(/^batch-[^/]+/) ?? []);
  for (const batch of new Set([...batches, ...acknowledged.imports])) {
    assert.equal(
      batches.filter((one) => one === batch).length,
      BEHAVIORS_PER_IMPORT,
      "An import is not whole.",
    );
  }
  const numbers = (await listReleases(studio.database)).map(({ number }) => number);
  for (const number of acknowledged.releases) assert(numbers.includes(number), "A release is lost.");
  assert.equal((await studio.live())?.number, numbers.length);
  await studio.close();
}

for (let round = 0; round < kills; round++) {
  await writeUntilKilled(round);
  await checkDatabase();
}
await embedder.close();
await rm(folder, { recursive: true });
const { personas, imports, releases } = acknowledged;
console.log(
  `${kills} kills. All there: ${personas.length} saves, ${imports.length} imports, ${releases.length} releases.`,
);
