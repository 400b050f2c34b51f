import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { type Service, serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { limitsFor } from "@/lib/engine/candidates/thresholds";
import ordinary from "@/lib/engine/ordinary-messages.json";
import type { Similarity } from "@/lib/engine/ports";
import { rosterFor } from "@/lib/engine/roster";
import { runTurn } from "@/lib/engine/run-turn";
import { holdingOut } from "./holding-out";
import { byContent } from "./memo";
import { nearMessages } from "./near-messages";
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

/** Each costs a turn of the engine, and this many make the point. Once they are fixed, the next ones show. */
export const ENOUGH_FIRINGS = 25;

const ID = "probe";
const PLAIN_BEHAVIOR = behaviorSchema.parse({ name: ID, applied_to_services: [ID] });
const PLAIN_SERVICE = serviceSchema.parse({ name: ID });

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
    ...PLAIN_BEHAVIOR,
    ...{ conversation_triggers, keywords, targeted_triggers, conditions, counter_examples },
    stop: content.stop,
    tags: { category: content.tags.category, domain: null, priority: null },
    dual_purpose: content.dual_purpose,
    threshold: limitsFor(content, thresholds, modelId).threshold,
    threshold_model: modelId,
  };
  return { behavior, service: conditions.rules.length > 0 ? service.content : PLAIN_SERVICE, onOrdinary };
}

/** By message, what the engine has decided so far for a probe. Null means that it stayed quiet. */
const decisionsFor = byContent(async (_probe: Probe) => new Map<string, Firing | null>());

function deciderFor(probe: Probe, similarity: Similarity): (message: string) => Promise<Firing | null> {
  const snapshot = {
    services: [{ id: ID, version: 0, content: probe.service }],
    behaviors: [{ id: ID, version: 0, content: probe.behavior }],
    pair_rules: [],
  };
  const dependencies = { similarity: probe.onOrdinary ? holdingOut(similarity) : similarity, now: () => 0 };
  return async (message) => {
    const messages = [{ role: "user" as const, text: message }];
    const { selection, candidates } = await runTurn({ snapshot, serviceId: ID, messages }, dependencies);
    if (selection.selected.length === 0) return null;
    const nearest = candidates.pool[0]?.evidence[0];
    return { message, trigger: nearest?.trigger ?? "", similarity: nearest?.similarity ?? 0 };
  };
}

/**
 * The messages on which the local selector applies a behavior, at its threshold in that service and with no
 * rival, nearest first. Each decision is remembered, so an edit elsewhere costs only the messages that are new.
 */
export async function firings(
  behavior: Behavior,
  service: Item<Service>,
  messages: readonly string[],
  scope: Scope,
  most = Number.POSITIVE_INFINITY,
): Promise<Firing[]> {
  const probe = await probeOf(behavior, service, scope, messages === ordinary.messages);
  const near = await nearMessages(probe.behavior, messages, scope.similarity);
  if (near.length === 0) return [];
  const decisions = await decisionsFor(probe, scope.similarity);
  const decide = deciderFor(probe, scope.similarity);
  const fired: Firing[] = [];
  for (const message of near) {
    if (fired.length === most) break;
    const firing = decisions.has(message) ? decisions.get(message) : await decide(message);
    decisions.set(message, firing ?? null);
    if (firing) fired.push(firing);
  }
  return fired;
}
