import type { Database } from "@/db/database";
import type { StoredWorkspace } from "@/db/workspace-store";
import type { Environment } from "@/lib/config/environment";
import type { Release } from "@/lib/domain/release";
import type { Models } from "@/lib/models/models";
import type { Log } from "@/lib/runtime/telemetry/log";
import type { Outbox } from "./outbox";
import type { Recorder } from "./recorder";

export interface Stores {
  database: Database;
  /** The latest versions. The same object until something is saved, so that the engine's caches hold. */
  workspace(): Promise<StoredWorkspace>;
  /** The highest release: what production runs, or a rollout's newer side. The same object until the next publish. */
  live(): Promise<Release | undefined>;
  /** The same object while it is in use, so that the engine's caches hold for both sides of a rollout. */
  release(number: number): Promise<Release>;
}

export interface Ports {
  environment: Environment;
  models: Models;
  log: Log;
  outbox: Outbox;
  recorder: Recorder;
}

/** A feature takes `Stores`, or names the ports that it needs too. Caches key on the object, so pass it on as it is. */
export type StoresAnd<Port extends keyof Ports> = Stores & Pick<Ports, Port>;
