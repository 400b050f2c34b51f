import { LRUCache } from "lru-cache";
import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { type Service, serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { gatherInputs, textsOf } from "@/lib/engine/candidates/inputs";
import { limitsFor } from "@/lib/engine/candidates/thresholds";
import ordinary from "@/lib/engine/ordinary-messages.json";
import type { Similarity } from "@/lib/engine/ports";
import { rosterFor } from "@/lib/engine/roster";
import { runConversations } from "@/lib/engine/run-conversation";
import { byContent } from "./memo";
import type { Scope } from "./scope";

export interface Firing {
  message: string;
  /** The trigger nearest to the message. Empty for a behavior that has only keywords. */
  trigger: string;
  similarity: number;
}

/** A behavior alone in a service, cut down to what decides whether it fires. */
interface Probe {
  behavior: Behavior & { threshold: number };
  service: Service;
  /** The messages are the shipped ordinary ones. */
  onOrdinary: boolean;
}

const ID = "probe";
const PLAIN_SERVICE = serviceSchema.parse({ name: ID });

/** Scores are rounded before the engine compares them. */
const ROUNDING = 0.001;

async function probeOf(
  content: Behavior,
  service: Item<Service>,
  scope: Scope,
  onOrdinary: boolean,
): Promise<Probe> {
  const { snapshot, similarity } = scope;
  const { thresholds, modelId } = await rosterFor({ snapshot, serviceId: service.id }, similarity);
  const { conversation_triggers, keywords, targeted_triggers, conditions, counter_examples } = content;
  const behavior = {
    ...behaviorSchema.parse({ name: ID, applied_to_services: [ID] }),
    ...{ conversation_triggers, keywords, targeted_triggers, conditions, counter_examples },
    stop: content.stop,
    tags: { category: content.tags.category, domain: null, priority: null },
    dual_purpose: content.dual_purpose,
    threshold: limitsFor(content, thresholds, modelId).threshold,
    threshold_model: modelId,
  };
  return { behavior, service: conditions.rules.length > 0 ? service.content : PLAIN_SERVICE, onOrdinary };
}

const pieces = new LRUCache<string, string[]>({
  max: 20_000,
  memoMethod: (text) => textsOf(gatherInputs([{ role: "user", text }])),
});

/** One matrix product spares the engine the many messages in which nothing comes near the behavior. */
async function worthRunning(
  { behavior }: Probe,
  messages: readonly string[],
  similarity: Similarity,
): Promise<string[]> {
  const targeted = behavior.targeted_triggers.filter(({ phrases }) => phrases.length > 0);
  const groups = [{ phrases: behavior.conversation_triggers, threshold: null }, ...targeted];
  const rows = messages.flatMap((message) => pieces.memo(message).map((text) => ({ message, text })));
  const near = new Set<string>();
  for (const { phrases, threshold } of groups.filter((group) => group.phrases.length > 0)) {
    const texts = rows.map(({ text }) => text);
    const { coverage } = await similarity.scoreGroups([phrases], texts);
    for (const [row, { message }] of rows.entries()) {
      if ((coverage[row] ?? 0) >= (threshold ?? behavior.threshold) - ROUNDING) near.add(message);
    }
  }
  const letters = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\p{P}\s]/gu, "");
  const words = behavior.keywords.flatMap((keyword) => keyword.words.map(letters));
  return messages.filter(
    (message) => near.has(message) || words.some((word) => letters(message).includes(word)),
  );
}

/** By message, what the engine has decided so far for a probe. Null means that it stayed quiet. */
const decisionsFor = byContent(async (_probe: Probe) => new Map<string, Firing | null>());

/** The engine weighs an alarm against the ordinary messages, so each of those would vouch for itself. */
function holdingOut(similarity: Similarity): Similarity {
  return {
    ...similarity,
    contests: (contests) =>
      similarity.contests(
        contests.map(({ text, groups }) => ({
          text,
          groups: groups.map((group) =>
            group === ordinary.messages ? group.filter((message) => !message.includes(text)) : group,
          ),
        })),
      ),
  };
}

async function decide(probe: Probe, messages: readonly string[], similarity: Similarity): Promise<Firing[]> {
  const snapshot = {
    services: [{ id: ID, version: 0, content: probe.service }],
    behaviors: [{ id: ID, version: 0, content: probe.behavior }],
    pair_rules: [],
  };
  const conversations = (await worthRunning(probe, messages, similarity)).map((text) => ({
    id: text,
    turns: [{ role: "user" as const, text }],
  }));
  const turns = runConversations({ snapshot, serviceId: ID }, conversations, {
    similarity: probe.onOrdinary ? holdingOut(similarity) : similarity,
    now: () => 0,
  });
  const fired: Firing[] = [];
  for await (const { turn, trace } of turns) {
    if (trace.selection.selected.length === 0) continue;
    const nearest = trace.candidates.pool[0]?.evidence[0];
    fired.push({ message: turn.text, trigger: nearest?.trigger ?? "", similarity: nearest?.similarity ?? 0 });
  }
  return fired;
}

/**
 * The messages on which the local selector applies a behavior, at its threshold in that service and with no
 * rival. Each decision is remembered, so an edit elsewhere costs only the messages that are new.
 */
export async function firings(
  behavior: Behavior,
  service: Item<Service>,
  messages: readonly string[],
  scope: Scope,
): Promise<Firing[]> {
  const probe = await probeOf(behavior, service, scope, messages === ordinary.messages);
  const decisions = await decisionsFor(probe, scope.similarity);
  const distinct = [...new Set(messages)];
  const fresh = distinct.filter((message) => !decisions.has(message));
  if (fresh.length > 0) {
    const fired = await decide(probe, fresh, scope.similarity);
    for (const message of fresh) decisions.set(message, null);
    for (const firing of fired) decisions.set(firing.message, firing);
  }
  return distinct.flatMap((message) => decisions.get(message) ?? []);
}
