import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { cachedOnceDone } from "@/lib/domain/cache";
import { type Service, serviceSchema } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { limitsFor, type Roster, rosterFor, runTurn, type Similarity, type Target } from "@/lib/engine";
import { byContent } from "./memo";
import { nearMessages } from "./near-messages";
import type { Scope } from "./scope";

export interface Firing {
  /** The id of the behavior that applied. */
  id: string;
  message: string;
  /** The trigger nearest to the message. Empty for a behavior that has only keywords. */
  trigger: string;
  similarity: number;
}

/** What the local selector applies on a first message, but for those that apply whatever is said. */
export async function firingsOn(target: Target, message: string, similarity: Similarity): Promise<Firing[]> {
  const messages = [{ role: "user" as const, text: message }];
  const { selection, candidates } = await runTurn({ ...target, messages }, { similarity, now: () => 0 });
  return candidates.pool
    .filter(({ admitted_by }) => admitted_by !== "conditions")
    .filter(({ behavior }) => selection.selected.some(({ id }) => id === behavior.id))
    .map(({ behavior: { id }, evidence: [nearest] }) => ({
      id,
      message,
      trigger: nearest?.trigger ?? "",
      similarity: nearest?.similarity ?? 0,
    }));
}

/** A behavior alone in a service, cut down to what decides whether it fires. */
interface Probe {
  behavior: Behavior;
  service: Service;
}

const ID = "probe";
const PLAIN_BEHAVIOR = behaviorSchema.parse({ name: ID, applied_to_services: [ID] });
const PLAIN_SERVICE = serviceSchema.parse({ name: ID });

function probeOf(content: Behavior, { service, thresholds, modelId }: Roster): Probe {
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
  return { behavior, service: conditions.rules.length > 0 ? service.content : PLAIN_SERVICE };
}

/** By message, what the engine has decided so far for a probe. */
const decisionsFor = byContent(async (_probe: Probe) => new Map<string, Firing[]>());

/**
 * The messages on which a safeguard is confident with no other behavior present, nearest first. Each decision is
 * remembered, so an edit elsewhere costs only the messages that are new.
 */
export async function firingsAlone(
  safeguard: Behavior,
  service: Item<Service>,
  messages: readonly string[],
  { snapshot, similarity }: Scope,
  most = Number.POSITIVE_INFINITY,
): Promise<Firing[]> {
  const roster = await rosterFor({ snapshot, serviceId: service.id }, similarity);
  const probe = probeOf(safeguard, roster);
  const decisions = await decisionsFor(probe, similarity);
  const alone = {
    services: [{ id: ID, version: 0, content: probe.service }],
    behaviors: [{ id: ID, version: 0, content: probe.behavior }],
    pair_rules: [],
  };
  const fired: Firing[] = [];
  for (const message of await nearMessages(safeguard, roster, messages, similarity)) {
    if (fired.length === most) break;
    const found = await cachedOnceDone(decisions, message, () =>
      firingsOn({ snapshot: alone, serviceId: ID }, message, similarity),
    );
    fired.push(...found);
  }
  return fired;
}
