import { contentHash } from "@/lib/domain/content-hash";
import { groupBy } from "@/lib/domain/group-by";
import type { Item } from "@/lib/domain/snapshot";
import { inUse } from "@/lib/domain/snapshot";
import { needsReviewerToWaive, type Waiver } from "@/lib/domain/waiver";
import type { Check, Fault } from "./check";
import type { Finding, Named } from "./finding";

function named({ id, version, content }: Item<{ name: string }>): Named {
  return { id, version, name: content.name };
}

function shortHash(parts: readonly unknown[]): string {
  return contentHash(parts).slice(0, 16);
}

export function fingerprintOf(restsOn: unknown): string {
  return shortHash([restsOn]);
}

function subjectOf(check: string, behaviorIds: readonly string[]): string {
  return JSON.stringify([check, ...new Set(behaviorIds.toSorted())]);
}

function subjectOfFinding(check: string, behaviors: readonly { id: string }[]): string {
  const ids = behaviors.map(({ id }) => id);
  return subjectOf(check, ids);
}

/** A waiver is filed under behaviors, so a service's own finding has none. */
function whoWaives({ id, severity }: Check, { behaviors }: Fault): Finding["waivable_by"] {
  if (severity === "blocking" || behaviors.length === 0) return "nobody";
  return needsReviewerToWaive(id) ? "reviewer" : "author";
}

export function toFinding(check: Check, fault: Fault): Finding {
  const { behaviors, service, field, problem, quotes = [], remedy, fix = null } = fault;
  const fingerprint = fingerprintOf(fault.restsOn ?? quotes.toSorted());
  // One field can have several blocking faults that differ only in their words.
  const words = check.severity === "blocking" ? problem : "";
  return {
    id: shortHash([subjectOfFinding(check.id, behaviors), service?.id, field, fingerprint, words]),
    check: check.id,
    severity: check.severity,
    title: check.title,
    behaviors: behaviors.map(named),
    service: service ? named(service) : null,
    field,
    problem,
    quotes: [...quotes],
    why: check.why,
    remedy,
    fix,
    fingerprint,
    waivable_by: whoWaives(check, fault),
    waiver: null,
  };
}

/** Finds the waiver in force for a finding. A blocking finding never has one. */
export function waiverFinder(waivers: readonly Item<Waiver>[]): (finding: Finding) => Finding["waiver"] {
  const bySubject = groupBy(inUse(waivers), ({ content }) => subjectOf(content.check, content.behaviors));
  return ({ check, behaviors, fingerprint, waivable_by }) => {
    if (waivable_by === "nobody") return null;
    const waiver = bySubject
      .get(subjectOfFinding(check, behaviors))
      ?.find(({ content }) => content.fingerprint === null || content.fingerprint === fingerprint);
    return waiver ? { id: waiver.id, reason: waiver.content.reason } : null;
  };
}
