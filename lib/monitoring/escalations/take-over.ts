import { existsSync } from "node:fs";
import path from "node:path";
import { isUnaddressed, Spool, spoolFolder } from "@/lib/runtime/reporting/spool";
import type { StoresAnd } from "@/lib/workspace/stores";
import { deliverEscalation } from "./deliver";

/** Delivers what a replica of this studio's bundles had nowhere to send, and left in the data folder that they share. */
export async function takeOverEscalations(
  studio: StoresAnd<"log" | "outbox">,
  signers: () => Promise<string[]>,
): Promise<void> {
  const { name: file, memory } = studio.database.$client;
  const folder = spoolFolder(path.dirname(file));
  if (memory || !existsSync(folder)) return;
  const spool = new Spool(folder, studio.log);
  for (const name of (await spool.list(await signers())).filter(isUnaddressed)) {
    const waiting = await spool.read(name);
    if (!waiting) continue;
    const { at, ...raised } = waiting;
    await deliverEscalation(studio, raised, at);
    await spool.remove(name);
  }
}
