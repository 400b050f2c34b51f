import type { Database } from "@/db/database";
import type { StoredWorkspace } from "@/db/workspace-store";
import type { Environment } from "@/lib/config/environment";
import type { Release } from "@/lib/domain/release";
import type { Models } from "@/lib/models/models";
import type { Log } from "@/lib/runtime/telemetry/log";
import type { Outbox } from "./outbox";
import type { Recorder } from "./recorder";

/** All that a running studio holds on to. */
export interface Studio {
  database: Database;
  environment: Environment;
  models: Models;
  log: Log;
  outbox: Outbox;
  recorder: Recorder;
  /** The latest versions. The same object until something is saved, so that the engine's caches hold. */
  workspace(): Promise<StoredWorkspace>;
  /** The highest release: what production runs, or a rollout's newer side. The same object until the next publish. */
  live(): Promise<Release | undefined>;
  /** The same object while it is in use, so that the engine's caches hold for both sides of a rollout. */
  release(number: number): Promise<Release>;
  firstRun: {
    /** Lets the first admin in, where other machines can reach the studio. */
    setupToken: string;
    /** Set while the sample is being made. It never rejects. */
    preparing?: Promise<void>;
    /** What `startOver` or a restore has put in this studio's place. */
    successor?: Promise<Studio>;
  };
  /** Closes this database and sets it aside. Gives a blank studio in the same file, on the same models. */
  startOver(): Promise<Studio>;
  /** This studio, or the one that has taken its place. Ask on each request. */
  current(): Promise<Studio>;
  close(): Promise<void>;
}
