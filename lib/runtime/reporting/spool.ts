import { mkdir, readdir, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { sha256 } from "@/lib/domain/content-hash";
import { messageOf } from "@/lib/domain/errors";
import type { Log } from "@/lib/runtime/telemetry/log";
import { type RelayedEscalation, relayedEscalationSchema } from "./relay-contract";

function isMissing(error: unknown): boolean {
  return error instanceof Error && "code" in error && (error.code === "ENOENT" || error.code === "ENOTDIR");
}

/** Each signer has one, so that one studio never gets another's escalations. */
export function folderOf(signer: string): string {
  return sha256(signer).slice(0, 12);
}

export function spoolFolder(dataFolder: string): string {
  return path.join(dataFolder, "escalations");
}

const UNADDRESSED = ".unaddressed.json";

export function nameOf(signer: string, id: string, hasRecipient = true): string {
  return `${folderOf(signer)}/${sha256(id).slice(0, 32)}${hasRecipient ? ".json" : UNADDRESSED}`;
}

/** Its replica had nowhere to send it, so whoever can deliver it may. */
export function isUnaddressed(name: string): boolean {
  return name.endsWith(UNADDRESSED);
}

/** Escalations that wait to be sent, each under its `nameOf`. No method rejects. */
export interface EscalationStore {
  /** Resolves once it would outlive this process. */
  write(name: string, escalation: RelayedEscalation): Promise<void>;
  /** In order. */
  list(signers: readonly string[]): Promise<string[]>;
  read(name: string): Promise<RelayedEscalation | undefined>;
  remove(name: string): Promise<void>;
}

/** A file for each escalation. What the disk does not take is logged, and held in memory. */
export class Spool implements EscalationStore {
  private readonly unsaved = new Map<string, RelayedEscalation>();

  constructor(
    private readonly root: string,
    private readonly log: Log,
  ) {}

  async write(name: string, escalation: RelayedEscalation): Promise<void> {
    const file = path.join(this.root, name);
    try {
      await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
      await writeFileAtomic(file, JSON.stringify(escalation), { mode: 0o600 });
    } catch (error) {
      this.unsaved.set(name, escalation);
      const message = `An escalation could not be saved, and is lost if this replica stops before it is sent (${messageOf(error)}).`;
      this.log.error({ event: "escalation_not_saved", escalation_id: escalation.id }, message);
    }
  }

  async list(signers: readonly string[]): Promise<string[]> {
    const names = new Set(this.unsaved.keys());
    for (const folder of signers.map(folderOf)) {
      const place = path.join(this.root, folder);
      const files = await readdir(place).catch((error: unknown) => this.report(place, error));
      for (const file of files ?? []) if (file.endsWith(".json")) names.add(`${folder}/${file}`);
    }
    return [...names].sort();
  }

  /** A damaged file is renamed, so that it is reported once and a person can still read it. */
  async read(name: string): Promise<RelayedEscalation | undefined> {
    if (this.unsaved.has(name)) return this.unsaved.get(name);
    const file = path.join(this.root, name);
    const text = await readFile(file, "utf8").catch((error: unknown) => this.report(file, error));
    if (text === undefined) return undefined;
    try {
      return relayedEscalationSchema.parse(JSON.parse(text.replace(/^\uFEFF/, "")));
    } catch {
      const message = `${file} is not a whole escalation, and was not sent. It is kept as ${file}.damaged.`;
      this.log.error({ event: "escalation_damaged" }, message);
      await rename(file, `${file}.damaged`).catch((error: unknown) => this.report(file, error));
      return undefined;
    }
  }

  async remove(name: string): Promise<void> {
    this.unsaved.delete(name);
    const file = path.join(this.root, name);
    await rm(file).catch((error: unknown) => this.report(file, error));
  }

  private report(place: string, error: unknown): undefined {
    if (!isMissing(error)) this.log.error({ event: "spool_failed" }, `${place}: ${messageOf(error)}`);
  }
}
