import { type Behavior, isGuard, isOverride, isSafeguard } from "@/lib/domain/behavior";
import ordinary from "@/lib/domain/ordinary-messages.json";
import { type Roster, rosterFor, textsToEmbed } from "@/lib/engine";
import { type Check, eachBehavior, type OwnFault } from "../check";
import { type Firing, firingsOn } from "../firings";
import { byContent } from "../memo";
import { nearMessages } from "../near-messages";
import type { Scope } from "../scope";

const MOST_QUOTED = 25;
/** Past this share, finding the messages that are near costs more than running them all. */
const MOSTLY_NEAR = 0.7;

/** The ordinary messages touch on most subjects, so a few are on topic for almost any merge. */
const TOLERATED = { disruptive: 2, merge: 12, byOneTrigger: 3 };

function worstTrigger(fired: readonly Firing[]): { trigger: string; count: number } {
  const counts = new Map<string, number>();
  for (const { trigger } of fired) counts.set(trigger, (counts.get(trigger) ?? 0) + 1);
  const [trigger = "", count = 0] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  return { trigger, count };
}

/** By all that decides a service's turns, so that a save costs only the services that it touches. */
const knownFirings = byContent((_decisive: object, _similarity, roster: Roster, scope: Scope) =>
  findFirings(roster, scope),
);

async function firingsIn(serviceId: string, scope: Scope): Promise<Firing[]> {
  const { snapshot, focus, similarity } = scope;
  const roster = await rosterFor({ snapshot, serviceId }, similarity);
  if (roster.members.length === 0 || (focus && !roster.memberById.has(focus.id))) return [];
  if (focus) return findFirings(roster, scope);
  const items = [roster.service, ...roster.members, ...snapshot.pair_rules];
  const decisive = items.map(({ id, content }) => [id, content]);
  return knownFirings(decisive, similarity, roster, scope);
}

/** One turn for each message serves all of a service's behaviors. Only the messages near one need a turn. */
async function findFirings(roster: Roster, { snapshot, focus, similarity }: Scope): Promise<Firing[]> {
  const target = { snapshot, serviceId: roster.service.id };
  const near = new Set<string>();
  for (const { content } of focus ? [focus] : roster.members) {
    if (near.size > MOSTLY_NEAR * ordinary.messages.length) break;
    for (const text of await nearMessages(content, roster, ordinary.messages, similarity)) near.add(text);
  }
  const messages = near.size > MOSTLY_NEAR * ordinary.messages.length ? ordinary.messages : [...near];
  await similarity.embedPhrases(messages.flatMap((text) => textsToEmbed([{ role: "user", text }], roster)));
  const fired: Firing[] = [];
  for (const message of messages) fired.push(...(await firingsOn(target, message, similarity)));
  return fired.sort((a, b) => b.similarity - a.similarity || a.message.localeCompare(b.message, "en"));
}

function faultsOf(behavior: Behavior, fired: readonly Firing[]): OwnFault[] {
  const isDisruptive = isSafeguard(behavior) || isOverride(behavior) || isGuard(behavior);
  const { trigger, count } = worstTrigger(fired);
  const tolerated = isDisruptive ? TOLERATED.disruptive : TOLERATED.merge;
  if (fired.length <= tolerated && count <= TOLERATED.byOneTrigger) return [];

  const share = `${fired.length} of ${ordinary.messages.length}`;
  const nearest = trigger && ` The trigger "${trigger}" is the nearest to ${count} of them.`;
  return [
    {
      field: "conversation_triggers",
      problem: `It fires on ${share} everyday messages.${nearest}`,
      quotes: fired.slice(0, MOST_QUOTED).map(({ message }) => message),
      remedy: "Make broad triggers and keywords more specific, add counter-examples, or raise its threshold.",
    },
  ];
}

export const firesOnOrdinaryTalk: Check = {
  id: "fires-on-ordinary-talk",
  severity: "advisory",
  title: "Fires on ordinary talk",
  why: "It would cut into conversations that have nothing to do with it.",
  usesModel: true,
  async find(scope) {
    const worst = new Map<string, Firing[]>();
    for (const service of scope.services) {
      const fired = await firingsIn(service.id, scope);
      for (const id of new Set(fired.map((firing) => firing.id))) {
        const own = fired.filter((firing) => firing.id === id);
        if (own.length > (worst.get(id)?.length ?? 0)) worst.set(id, own);
      }
    }
    return eachBehavior((behavior, _, { id }) => faultsOf(behavior, worst.get(id) ?? []))(scope);
  },
};
