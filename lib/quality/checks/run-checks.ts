import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Behavior } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import { type Item, withDraft } from "@/lib/domain/snapshot";
import { rosterFor } from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { CHECKS } from "./all-checks";
import type { Finding } from "./finding";
import { type Checked, Scope } from "./scope";
import { toFinding, waiverFinder } from "./to-finding";

async function findAll(scope: Scope): Promise<Finding[]> {
  const { snapshot, focus, similarity } = scope;
  // A roster takes its triggers' vectors from disk, where the checks would embed them again as messages.
  for (const { id: serviceId } of focus ? scope.servicesOf(focus.content) : scope.services) {
    await rosterFor({ snapshot, serviceId }, similarity);
  }
  const waiverFor = waiverFinder(snapshot.waivers ?? []);
  // A fault that shows on several services is one finding.
  const byId = new Map<string, Finding>();
  for (const check of CHECKS) {
    for (const fault of await check.find(scope)) {
      if (!scope.concerns(fault.behaviors)) continue;
      const finding = toFinding(check, fault);
      byId.set(finding.id, { ...finding, waiver: waiverFor(finding) });
    }
    await yieldToRequests();
  }
  return [...byId.values()];
}

const runsOn = perObject(() => new WeakMap<SimilarityService, Promise<Finding[]>>());

/**
 * Every finding, waived ones too, with the blocking ones first. Calls with the same object share one run,
 * unless it fails.
 */
export function runChecks(workspace: Checked, embedding: SimilarityService): Promise<Finding[]> {
  return cached(runsOn(workspace), embedding, () => findAll(new Scope(workspace, embedding)));
}

/** The findings that would name this behavior if it were saved. */
export async function checkDraft(
  draft: Item<Behavior>,
  workspace: Checked,
  embedding: SimilarityService,
): Promise<Finding[]> {
  const scope = new Scope({ ...workspace, ...withDraft(workspace, draft) }, embedding, draft);
  return scope.subjects.length > 0 ? findAll(scope) : [];
}
