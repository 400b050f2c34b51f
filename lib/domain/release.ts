import { z } from "zod";
import type { Behavior } from "./behavior";
import type { ItemKey } from "./change";
import type { PairRule } from "./pair-rule";
import type { Persona } from "./persona";
import type { Side } from "./rollout";
import type { Scenario } from "./scenario";
import type { Named, SuiteReport } from "./scenario-result";
import type { Service } from "./service";
import type { Settings } from "./settings";
import type { Snapshot, Version } from "./snapshot";
import type { Waiver } from "./waiver";

export interface PinnedModels {
  embedding: string;
  /** What the embedder computes. A stored release without one pins the first model that its studio met by that name. */
  embedding_fingerprint?: string;
  /** The chat model that selects, or null for the local selector. */
  selector: string | null;
}

/** The models that these settings would pin. */
export function modelsNamedBy(
  settings: Pick<Settings, "embedding_model" | "embedding_fingerprint" | "chat_model" | "selector">,
): PinnedModels {
  const selector = settings.selector === "model" && settings.chat_model !== "" ? settings.chat_model : null;
  const { embedding_model: embedding, embedding_fingerprint } = settings;
  return { embedding, ...(embedding_fingerprint && { embedding_fingerprint }), selector };
}

/** All that a release's hash covers. An archived item stays in, as its archived version. */
export interface ReleaseContent extends Snapshot {
  services: readonly Version<Service>[];
  behaviors: readonly Version<Behavior>[];
  pair_rules: readonly Version<PairRule>[];
  scenarios: readonly Version<Scenario>[];
  /** Pinned for the scenarios' sake. Production never reads them. */
  personas: readonly Version<Persona>[];
  waivers: readonly Version<Waiver>[];
  models: PinnedModels;
}

export const RELEASED_LISTS = [
  "services",
  "behaviors",
  "pair_rules",
  "scenarios",
  "personas",
  "waivers",
] as const satisfies (keyof ReleaseContent)[];
export type ReleasedList = (typeof RELEASED_LISTS)[number];

/** A version that no release may hold again. */
export interface Withdrawn extends Named {
  version: number;
  hash: string;
}

/** An item as it was live until a reviewer withdrew it or rolled it back. */
export interface TakenOut<Content = object> extends ItemKey {
  version: number;
  hash: string;
  content: Content;
  reviewer: string;
  reason: string;
}

/** What a rollback or the end of a rollout took out. It is not barred. */
export interface TakenBack extends TakenOut {
  cause: "rollback" | "rollout_ended";
  at: string;
}

/** A step of the gate that was left out, who answers for it, and why. */
export type ReleaseException = { by: string; reason: string } & (
  | { kind: "withdrawal"; behavior: Withdrawn; substitute_version: number | null }
  /** A withdrawal remade one side of a rollout, whose release until then was `from`. */
  | { kind: "rollout_side"; side: Side; from: number }
  | { kind: "rollout_ended"; restored: number }
  /** `accepted` holds what stood against it, in words. */
  | { kind: "rollback"; restored: number; accepted: string[] }
  | { kind: "known_gap"; scenario: Named }
  | { kind: "self_approval"; items: string[] }
  | { kind: "sample" }
);

export interface Approval extends ItemKey {
  name: string;
  version: number;
  hash: string;
  reviewer: string;
  reason: string;
  at: string;
}

/** What the safety suite showed at the gate, and for which services. */
export interface Evidence extends Pick<SuiteReport, "ok" | "models" | "summary"> {
  services: Named[];
}

export interface ReleaseInfo {
  /** From 1. The highest is live, for all conversations unless a rollout is open. */
  number: number;
  /** The same for any two releases of the same content. */
  hash: string;
  author: string;
  created_at: string;
  note: string;
  models: PinnedModels;
  /** The `ENGINE_VERSION` that published it. */
  engine: number;
  /** The number of the change that it shipped. */
  change: number | null;
  exceptions: ReleaseException[];
  approvals: Approval[];
  /** Null if no suite ran, which takes an exception. */
  evidence: Evidence | null;
}

/** One immutable, workspace-wide list of versions: all that production reads. */
export interface Release extends ReleaseInfo, ReleaseContent {}

/** The safety suite of a live release, run again under a newer engine. */
export const upgradeCheckSchema = z.object({
  release: z.int(),
  /** The older side of an open rollout, which was run as well. */
  older: z.int().optional(),
  engine: z.int(),
  passed: z.int(),
  /** In words. With none, the suite passed. */
  failures: z.array(z.string()),
});
export type UpgradeCheck = z.infer<typeof upgradeCheckSchema>;
