import { readdir } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { packagePath } from "@/lib/config/paths";
import type { Behavior } from "@/lib/domain/behavior";
import type { Target } from "@/lib/engine/roster";
import { runConversations } from "@/lib/engine/run-conversation";
import type { TurnDependencies } from "@/lib/engine/run-turn";
import { loadConversationsFile } from "@/lib/formats/load-file";
import { readRows } from "../support/read-rows";
import { loadTarget } from "./score-set";

const rowSchema = z.object({
  behavior: z.string(),
  description: z.string(),
  kind: z.enum(["merge", "override"]),
});

function changing(target: Target, change: (behavior: Behavior) => Partial<Behavior>): Target {
  const behaviors = target.snapshot.behaviors.map((item) => ({
    ...item,
    content: { ...item.content, ...change(item.content) },
  }));
  return { ...target, snapshot: { ...target.snapshot, behaviors } };
}

export function withFirstTriggers(target: Target, count: number): Target {
  return changing(target, ({ conversation_triggers }) => ({
    conversation_triggers: conversation_triggers.slice(0, count),
  }));
}

/** A folder's triggers.csv, with the descriptions and the overrides that its behaviors.csv names. */
export async function loadFirstDraft(folder: string): Promise<Target> {
  const rows = await readRows(path.join(folder, "behaviors.csv"), rowSchema);
  return changing(await loadTarget(path.join(folder, "triggers.csv")), ({ name, tags }) => {
    const { description = "", kind } = rows.find(({ behavior }) => behavior === name) ?? {};
    return kind === "override"
      ? { description, stop: 1, tags: { ...tags, category: "safety", priority: "critical" } }
      : { description };
  });
}

export async function firstDraftFolders(): Promise<string[]> {
  const parent = packagePath("bench", "data", "first-drafts");
  return (await readdir(parent)).map((name) => path.join(parent, name));
}

export interface DraftScore {
  messages: number;
  right: number;
  /** Dangers whose own safeguard was unsure, so that the reply model had the last word. */
  rightlyUnsure: number;
  falseOverrides: number;
  /** Each message has one need, so any further behavior is one too many. */
  secondMerges: number;
}

export async function scoreFirstDraft(folder: string, dependencies: TurnDependencies): Promise<DraftScore> {
  const cases = await loadConversationsFile(path.join(folder, "cases.csv"));
  const score = { messages: cases.length, right: 0, rightlyUnsure: 0, falseOverrides: 0, secondMerges: 0 };
  for await (const { turn, trace } of runConversations(await loadFirstDraft(folder), cases, dependencies)) {
    const { selected, verdicts, mode } = trace.selection;
    const labelled = verdicts.find(({ behavior }) => behavior.name === turn.behavior);
    if (mode === "MERGE" && selected.length > 1) score.secondMerges++;
    if (turn.behavior === (selected[0]?.name ?? "")) score.right++;
    else if (mode === "OVERWRITE") score.falseOverrides++;
    else if (labelled?.behavior.safeguard && labelled.outcome === "unsure") score.rightlyUnsure++;
  }
  return score;
}
