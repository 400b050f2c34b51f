import { isDeepStrictEqual } from "node:util";
import { readChange } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import { isStudioError } from "@/lib/domain/errors";
import type { Named } from "@/lib/domain/scenario-result";
import { isOverrideStop } from "@/lib/domain/spectrum";
import type { BehaviorRef } from "@/lib/domain/trace";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import { nameIn } from "@/lib/workspace/drafts";
import type { OnProgress } from "@/lib/workspace/jobs";
import { proposedWith, readReviewState, waitingIn } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { servicesOf } from "./relations";
import { type Replayable, replay, type TurnOutcome } from "./replay";
import { savedConversations, writtenCases } from "./replayables";

/** The gravest first. `prompt`: the same behaviors apply, with other wording, tools or fixed reply. */
const IMPACT_KINDS = ["lost_safeguard", "lost_override", "new_override", "selection", "prompt"] as const;
export type ImpactKind = (typeof IMPACT_KINDS)[number];

export interface ChangedTurn {
  kind: ImpactKind;
  source: Replayable["source"];
  service: Named;
  /** From 1. */
  turn: number;
  text: string;
  lost: BehaviorRef[];
  gained: BehaviorRef[];
  live: TurnOutcome;
  proposed: TurnOutcome;
}

export interface Impact {
  replayed: { conversations: number; turns: number };
  /** The change names other models, whose effect only the safety suite shows: both sides ran under the same. */
  changes_models: boolean;
  counts: Record<ImpactKind, number>;
  /** In the order of `IMPACT_KINDS`. Past `MOST_LISTED`, turns are only counted. */
  turns: ChangedTurn[];
  /** Those that one side cannot run, such as a conversation in a state that is gone. */
  skipped: { source: Replayable["source"]; reason: string }[];
}

const MOST_LISTED = 500;

function kindOf(live: TurnOutcome, proposed: TurnOutcome): ImpactKind | undefined {
  const ids = ({ selected }: TurnOutcome, wanted = (_ref: BehaviorRef): boolean => true): string[] =>
    selected.filter(wanted).map(({ id }) => id);
  const loses = (from: TurnOutcome, to: TurnOutcome, wanted: (ref: BehaviorRef) => boolean): boolean =>
    ids(from, wanted).some((id) => !ids(to, wanted).includes(id));
  const overrides = ({ stop }: BehaviorRef): boolean => isOverrideStop(stop);
  if (loses(live, proposed, ({ safeguard }) => safeguard)) return "lost_safeguard";
  if (loses(live, proposed, overrides)) return "lost_override";
  if (loses(proposed, live, overrides)) return "new_override";
  if (!isDeepStrictEqual(ids(live), ids(proposed))) return "selection";
  return isDeepStrictEqual(live, { ...proposed, selected: live.selected }) ? undefined : "prompt";
}

function changedTurns(
  one: Replayable,
  service: Named,
  before: TurnOutcome[],
  after: TurnOutcome[],
): ChangedTurn[] {
  const onlyIn = (side: TurnOutcome, other: TurnOutcome): BehaviorRef[] =>
    side.selected.filter(({ id }) => !other.selected.some((ref) => ref.id === id));
  return one.script.turns.flatMap(({ text }, index) => {
    const [live, proposed] = [before[index], after[index]];
    const kind = live && proposed && kindOf(live, proposed);
    if (!kind) return [];
    const moves = { lost: onlyIn(live, proposed), gained: onlyIn(proposed, live) };
    return {
      kind,
      source: one.source,
      service,
      turn: index + 1,
      text,
      ...moves,
      live,
      proposed,
    };
  });
}

interface ImpactOptions {
  further?: readonly Replayable[];
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

/**
 * Replays recent conversations, every scenario and example, and any `further` conversations, under what is live and
 * under the change. The local selector decides both, so a difference comes from the change and never from chance.
 */
export async function previewImpact(
  studio: StoresAnd<"models">,
  number: number,
  actor: Actor,
  { further = [], signal, onProgress }: ImpactOptions = {},
): Promise<Impact> {
  const reviewState = await readReviewState(studio);
  const drafts = waitingIn(reviewState, await readChange(studio.database, number));
  const [live, proposed] = [reviewState.live, proposedWith(reviewState, drafts)];
  const serviceIds = [...new Set(drafts.flatMap((draft) => servicesOf(draft, live, proposed)))];
  const all = [
    ...(await savedConversations(reviewState, serviceIds, actor)),
    ...further.filter(({ service_id }) => serviceIds.includes(service_id)),
    ...writtenCases([live, proposed], serviceIds),
  ];
  const dependencies = { ...studioDependencies(studio, false), signal };
  const replayed = { conversations: 0, turns: 0 };
  const changed: ChangedTurn[] = [];
  const skipped: Impact["skipped"] = [];
  for (const [done, one] of all.entries()) {
    onProgress?.({ step: "replay", done, total: all.length });
    try {
      const service = { id: one.service_id, name: nameIn(reviewState.latest.services, one.service_id) };
      const [before, after] = [
        await replay(one, live, dependencies),
        await replay(one, proposed, dependencies),
      ];
      changed.push(...changedTurns(one, service, before, after));
      replayed.conversations++;
      replayed.turns += before.length;
    } catch (error) {
      if (!isStudioError(error) || error.code !== "invalid") throw error;
      skipped.push({ source: one.source, reason: error.message });
    }
  }
  const groups = IMPACT_KINDS.map((kind) => [kind, changed.filter((turn) => turn.kind === kind)] as const);
  const counts = Object.fromEntries(groups.map(([kind, turns]) => [kind, turns.length])) as Impact["counts"];
  const changes_models = drafts.some(({ kind }) => kind === "models");
  return {
    replayed,
    changes_models,
    counts,
    turns: groups.flatMap(([, turns]) => turns).slice(0, MOST_LISTED),
    skipped,
  };
}
