import {
  appliesAlongside,
  type Behavior,
  hasTriggers,
  isCriticalOverride,
  isGuard,
  isSafeguard,
  runsOn,
} from "@/lib/domain/behavior";
import { cachedOnceDone, perObject } from "@/lib/domain/cache";
import { followedBy } from "@/lib/domain/conditions";
import { StudioError } from "@/lib/domain/errors";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Service } from "@/lib/domain/service";
import type { Item, Snapshot } from "@/lib/domain/snapshot";
import type { BehaviorRef, Exclusion } from "@/lib/domain/trace";
import { modelScale } from "./candidates/model-scale";
import {
  automaticThreshold,
  hasStaleThresholds,
  type Switching,
  serviceThresholds,
  siblingScoresOf,
  switchingOf,
  type Thresholds,
} from "./candidates/thresholds";
import type { PhraseGroups, Similarity } from "./ports";
import { quantile } from "./quantile";
import { fold } from "./reading/fold";
import type { Reader } from "./reading/read";
import { Vocabulary } from "./reading/spelling";
import harmless from "./selection/harmless-messages.json";

export const HARMLESS: PhraseGroups = [harmless.messages];

/** A service in a snapshot: what a turn, a test or a calibration runs on. */
export interface Target {
  snapshot: Snapshot;
  serviceId: string;
}

export interface Member extends Item<Behavior> {
  ref: BehaviorRef;
  /** Its place among the roster's members, triggers and counter-examples. */
  column: number;
}

/** All about a service's behaviors that is the same on every turn. */
export interface Roster extends Reader {
  /** See `modelScale`. */
  scale: number;
  service: Item<Service>;
  members: readonly Member[];
  memberById: ReadonlyMap<string, Member>;
  /** By column, and the columns in the order of their ids. Flat arrays keep a turn quick among thousands. */
  isSafeguard: readonly boolean[];
  isGuard: readonly boolean[];
  columnsById: readonly number[];
  /** Those that need no place in the pool on any turn: safeguards, and those with no phrase to score. */
  placeless: readonly Member[];
  triggers: PhraseGroups;
  /** By column, the median score of a trigger on its siblings. */
  siblingScore: readonly number[];
  counterExamples: PhraseGroups;
  /** Each behavior's name in words, as one more hint at what it is for. */
  names: PhraseGroups;
  /** Those with keywords or targeted triggers. */
  aiming: readonly Member[];
  /** Ids of those that a condition asks whether they have applied. */
  followed: ReadonlySet<string>;
  /** The critical overrides, and for each the phrases that suggest its exit. */
  holdable: readonly Member[];
  exitPhrases: PhraseGroups;
  exclusions: readonly Exclusion[];
  thresholds: Thresholds;
  switching: Switching | undefined;
  staleThresholds: boolean;
  /** For each behavior's id, the ids of those that a pair rule puts after it. */
  beats: ReadonlyMap<string, ReadonlySet<string>>;
}

function refTo({ id, version, content }: Item<Behavior>): BehaviorRef {
  return { id, version, name: content.name, stop: content.stop, safeguard: isSafeguard(content) };
}

function whyExcluded(behavior: Behavior, serviceId: string): Exclusion["excluded"] | undefined {
  if (!behavior.applied_to_services.includes(serviceId)) return "other_service";
  if (!runsOn(behavior, serviceId)) return "inactive";
  return hasTriggers(behavior) || behavior.conditions.rules.length > 0 || behavior.alongside
    ? undefined
    : "no_triggers";
}

function exitPhrasesOf({ content: { exit } }: Member): string[] {
  return exit.phrases.length > 0 || exit.condition === "" ? exit.phrases : [exit.condition];
}

function nameInWords({ name }: Behavior): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})|[_./-]+/gu, " ").toLowerCase();
}

function vocabularyOf(members: readonly Member[]): Vocabulary {
  return Vocabulary.of(
    members.flatMap(({ content }) => [
      ...content.conversation_triggers,
      ...content.counter_examples,
      ...content.keywords.flatMap(({ words }) => words),
    ]),
  );
}

const written = perObject(
  (phrases: readonly string[]) => new Set(phrases.map((phrase) => normalizePhrase(fold(phrase)))),
);

/** Whether a text is one of an author's phrases, word for word. */
export function isAmong(phrases: readonly string[], text: string): boolean {
  return written(phrases).has(normalizePhrase(text));
}

/** Whether `member` applies alongside `other`, and so never competes with it. */
export function joins(member: Member, other: Member): boolean {
  return appliesAlongside(member.content, other);
}

export function eitherJoins(one: Member, other: Member): boolean {
  return joins(one, other) || joins(other, one);
}

async function assemble({ snapshot, serviceId }: Target, similarity: Similarity): Promise<Roster> {
  const service = snapshot.services.find(({ id }) => id === serviceId);
  if (!service) throw new StudioError("not_found", `There is no service with the id "${serviceId}".`);

  const members: Member[] = [];
  const exclusions: Exclusion[] = [];
  for (const item of snapshot.behaviors.filter(({ content }) => !content.is_archived)) {
    const excluded = whyExcluded(item.content, serviceId);
    if (excluded) exclusions.push({ behavior: refTo(item), excluded });
    else members.push({ ...item, ref: refTo(item), column: members.length });
  }

  const beats = new Map<string, Set<string>>();
  for (const { winner, loser, is_archived } of snapshot.pair_rules.map(({ content }) => content)) {
    if (!is_archived) beats.set(winner, (beats.get(winner) ?? new Set<string>()).add(loser));
  }

  const behaviors = members.map(({ content }) => content);
  const triggers = behaviors.map(({ conversation_triggers }) => conversation_triggers.map(fold));
  const counterExamples = behaviors.map(({ counter_examples }) => counter_examples.map(fold));
  const names = behaviors.map((behavior) => [nameInWords(behavior)]);
  const { matching } = service.content;
  const { modelId } = similarity;
  const scale = similarity.isDown ? 1 : await modelScale(similarity);
  const siblingScores = siblingScoresOf(triggers, await similarity.leaveOneOut(triggers), scale);
  const safeguards = members.filter(({ ref }) => ref.safeguard);
  const isSafeguardAt = members.map(({ ref }) => ref.safeguard);
  const automatic = automaticThreshold(siblingScores, isSafeguardAt);
  // The first turns should not wait for what only stage 2 uses.
  for (const groups of [triggers, names, counterExamples, HARMLESS]) await similarity.prepare(groups);
  const holdable = members.filter(({ content }) => isCriticalOverride(content));
  return {
    modelId,
    scale,
    vocabularies: [safeguards, members].filter(({ length }) => length > 0).map(vocabularyOf),
    service,
    members,
    memberById: new Map(members.map((member) => [member.id, member])),
    isSafeguard: isSafeguardAt,
    isGuard: behaviors.map(isGuard),
    columnsById: members.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map(({ column }) => column),
    placeless: members.filter(
      ({ ref, content }) => ref.safeguard || content.conversation_triggers.length === 0,
    ),
    triggers,
    siblingScore: siblingScores.map((scores) => quantile(scores, 0.5) ?? 0),
    counterExamples,
    names,
    aiming: members.filter(({ content }) => content.keywords.length + content.targeted_triggers.length > 0),
    followed: new Set(behaviors.flatMap(({ conditions }) => followedBy(conditions))),
    holdable,
    exitPhrases: holdable.map(exitPhrasesOf),
    exclusions,
    thresholds: serviceThresholds(matching, { modelId, scale, automatic }),
    switching: switchingOf(matching, modelId),
    staleThresholds: hasStaleThresholds(matching, behaviors, modelId),
    beats,
  };
}

const rostersOf = perObject(() => new Map<string, Roster>());

/** The first call for a snapshot embeds whichever of its triggers have no vector yet. */
export function rosterFor(target: Target, similarity: Similarity): Promise<Roster> {
  const key = JSON.stringify([target.serviceId, similarity.modelId, similarity.isDown]);
  return cachedOnceDone(rostersOf(target.snapshot), key, () => assemble(target, similarity));
}
