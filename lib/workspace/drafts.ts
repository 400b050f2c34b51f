import type { Behavior } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { type ChangeKind, type ItemKey, MODELS_KEY } from "@/lib/domain/change";
import { contentHash } from "@/lib/domain/content-hash";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import type { PairRule } from "@/lib/domain/pair-rule";
import type { Persona } from "@/lib/domain/persona";
import type { PinnedModels, ReleaseContent } from "@/lib/domain/release";
import type { Scenario } from "@/lib/domain/scenario";
import { isSafetyCase } from "@/lib/domain/scenario";
import type { Service } from "@/lib/domain/service";
import type { Version } from "@/lib/domain/snapshot";

interface ContentByKind {
  models: PinnedModels;
  services: Service;
  behaviors: Behavior;
  pair_rules: PairRule;
  scenarios: Scenario;
  personas: Persona;
}

export interface DraftOf<Kind extends ChangeKind> {
  kind: Kind;
  id: string;
  name: string;
  /** The live version, or null for an item that is not live. */
  before: Version<ContentByKind[Kind]> | null;
  after: Version<ContentByKind[Kind]>;
}

/** An item that would differ from what is live. */
export type Draft = { [Kind in ChangeKind]: DraftOf<Kind> }[ChangeKind];

/** What stands in for the live release before there is one. */
export const NOTHING_LIVE: ReleaseContent = {
  services: [],
  behaviors: [],
  pair_rules: [],
  scenarios: [],
  personas: [],
  waivers: [],
  models: { embedding: DEFAULT_EMBEDDING_MODEL, selector: null },
};

const indexOf = perObject(
  (list: readonly { id: string }[]) => new Map(list.map((entry) => [entry.id, entry])),
);

/** Lists in a snapshot never change, so each is indexed once. */
export function byId<Entry extends { id: string }>(list: readonly Entry[], id: string): Entry | undefined {
  return indexOf(list).get(id) as Entry | undefined;
}

export function nameIn(list: readonly Version<{ name: string }>[], id: string): string {
  return byId(list, id)?.content.name ?? id;
}

export function pairRuleName({ behaviors }: ReleaseContent, { winner, loser }: PairRule): string {
  return `${nameIn(behaviors, winner)} over ${nameIn(behaviors, loser)}`;
}

/** The live content, if there is any, and the new. An item is classed by the stricter of them. */
export function sidesOf<Kind extends ChangeKind>({ before, after }: DraftOf<Kind>): ContentByKind[Kind][] {
  return before ? [before.content, after.content] : [after.content];
}

export function keyFields({ kind, id }: ItemKey): ItemKey {
  return { kind, id };
}

function modelsVersion(content: PinnedModels): Version<PinnedModels> {
  return {
    id: MODELS_KEY.id,
    version: 0,
    hash: contentHash(content),
    author: "",
    note: "",
    created_at: "",
    content,
  };
}

/** Every item of `next` that `live` lacks or holds with other content. */
export function differences(live: ReleaseContent, next: ReleaseContent): Draft[] {
  function among<Kind extends ChangeKind>(
    kind: Kind,
    listOf: (content: ReleaseContent) => readonly Version<ContentByKind[Kind]>[],
    nameOf: (content: ContentByKind[Kind]) => string,
  ): DraftOf<Kind>[] {
    return listOf(next).flatMap((after) => {
      const before = byId(listOf(live), after.id) ?? null;
      return before?.hash === after.hash
        ? []
        : [{ kind, id: after.id, name: nameOf(after.content), before, after }];
    });
  }
  const named = ({ name }: { name: string }): string => name;
  return [
    ...among(
      "models",
      ({ models }) => [modelsVersion(models)],
      () => "Models",
    ),
    ...among("services", ({ services }) => services, named),
    ...among("behaviors", ({ behaviors }) => behaviors, named),
    ...among(
      "pair_rules",
      ({ pair_rules }) => pair_rules,
      (rule) => pairRuleName(next, rule),
    ),
    ...among("scenarios", ({ scenarios }) => scenarios, named),
    ...among("personas", ({ personas }) => personas, named),
  ];
}

function isUsedBySafetyCase({ scenarios }: ReleaseContent, personaId: string): boolean {
  return scenarios.some(({ content }) => content.persona === personaId && isSafetyCase(content));
}

/** What there is to publish. A persona counts only while a live safety case depends on it. */
export function draftsOver(live: ReleaseContent, latest: ReleaseContent): Draft[] {
  return differences(live, latest).filter((draft) => {
    if (draft.kind === "models") return true;
    if (draft.kind === "personas") return isUsedBySafetyCase(live, draft.id);
    return draft.before !== null || !draft.after.content.is_archived;
  });
}

/** The live release with these drafts laid over it. Waivers, and personas that are no drafts, are the latest. */
export function overlay(
  live: ReleaseContent,
  latest: ReleaseContent,
  drafts: readonly ItemKey[],
): ReleaseContent {
  function pick<Entry extends { id: string }>(
    kind: ChangeKind,
    listOf: (content: ReleaseContent) => readonly Entry[],
    isPinned: (id: string) => boolean = () => true,
  ): Entry[] {
    const ids = new Set(drafts.filter((draft) => draft.kind === kind).map(({ id }) => id));
    return listOf(latest).flatMap((item) =>
      ids.has(item.id) || !isPinned(item.id) ? item : (byId(listOf(live), item.id) ?? []),
    );
  }
  return {
    services: pick("services", ({ services }) => services),
    behaviors: pick("behaviors", ({ behaviors }) => behaviors),
    pair_rules: pick("pair_rules", ({ pair_rules }) => pair_rules),
    scenarios: pick("scenarios", ({ scenarios }) => scenarios),
    personas: pick(
      "personas",
      ({ personas }) => personas,
      (id) => isUsedBySafetyCase(live, id),
    ),
    waivers: latest.waivers,
    models: drafts.some(({ kind }) => kind === "models") ? latest.models : live.models,
  };
}
