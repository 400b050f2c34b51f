import type { Behavior } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Workspace } from "@/lib/domain/snapshot";
import { findOverlaps, findOverlapsOf } from "@/lib/quality/overlap/find-overlaps";
import type { Overlap } from "@/lib/quality/overlap/overlap";
import type { Check, Fault } from "../check";
import type { Scope } from "../scope";
import { fingerprintOf } from "../to-finding";

const triggerHash = perObject((behavior: Behavior) =>
  contentHash(behavior.conversation_triggers.map(normalizePhrase).sort()),
);

function overlapRestsOn(a: Behavior, b: Behavior): string[] {
  return [a, b].map(triggerHash).sort();
}

/** The pairs of ids whose finding has a waiver that still holds. It needs no model. */
export function waivedOverlaps({ behaviors, waivers }: Workspace): [string, string][] {
  const byId = new Map(behaviors.map(({ id, content }) => [id, content]));
  return waivers.flatMap(({ content }): [string, string][] => {
    const [one = "", other = ""] = content.behaviors;
    const [a, b] = [byId.get(one), byId.get(other)];
    if (content.check !== unsettledOverlap.id || content.is_archived || !a || !b) return [];
    return [null, fingerprintOf(overlapRestsOn(a, b))].includes(content.fingerprint) ? [[one, other]] : [];
  });
}

/** Two behaviors that share several services are one pair. */
async function overlapsIn({ snapshot, services, embedding, focus }: Scope): Promise<Overlap[]> {
  const byPair = new Map<string, Overlap>();
  for (const { id: serviceId } of services) {
    if (focus && !focus.content.applied_to_services.includes(serviceId)) continue;
    const target = { snapshot, serviceId };
    const found = await (focus ? findOverlapsOf(focus, target, embedding) : findOverlaps(target, embedding));
    for (const overlap of found) byPair.set(JSON.stringify([overlap.a.id, overlap.b.id]), overlap);
  }
  return [...byPair.values()];
}

export const unsettledOverlap: Check = {
  id: "unsettled-overlap",
  severity: "advisory",
  title: "Unsettled overlap",
  why: "One message can match both, and nobody has decided which should go first.",
  usesModel: true,
  async find(scope) {
    const byId = new Map(scope.behaviors.map((item) => [item.id, item]));
    return (await overlapsIn(scope)).flatMap(({ a, b, score, kind, settled, winner }): Fault[] => {
      // A trigger that both have is a blocking finding already.
      if (settled || kind === "identical") return [];
      const [gives, keeps] = a.protected && !b.protected ? [b, a] : [a, b];
      const [giver, keeper] = [byId.get(gives.id), byId.get(keeps.id)];
      if (!giver || !keeper) return [];
      const since = winner === null ? "" : " Their triggers have changed since a winner was recorded.";
      const reword = keeps.protected ? `Reword the trigger of ${gives.name}` : "Reword one of the triggers";
      return [
        {
          behaviors: [giver, keeper],
          field: "conversation_triggers",
          problem: `${gives.name} and ${keeps.name} have triggers that are alike (${score.toFixed(2)} out of 1).${since}`,
          quotes: [gives.trigger, keeps.trigger],
          remedy: gives.protected
            ? "Both are protected and keep their triggers. Record which one wins."
            : `${reword}, or record which behavior wins.`,
          restsOn: overlapRestsOn(giver.content, keeper.content),
        },
      ];
    });
  },
};
