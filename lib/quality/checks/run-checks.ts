import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Behavior } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import { type Item, withDraft } from "@/lib/domain/snapshot";
import { rosterFor } from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { type OnProgress, shared } from "@/lib/workspace/jobs";
import { CHECKS } from "./all-checks";
import type { Check } from "./check";
import type { Finding } from "./finding";
import { type Checked, Scope } from "./scope";
import { toFinding, waiverFinder } from "./to-finding";

async function findAll(scope: Scope, onProgress?: OnProgress<Finding[]>): Promise<Finding[]> {
  const { snapshot, focus, similarity } = scope;
  const waiverFor = waiverFinder(snapshot.waivers ?? []);
  const found = new Map<Check, Finding[]>();
  const soFar = (): Finding[] => CHECKS.flatMap((check) => found.get(check) ?? []);
  const report = (): void => onProgress?.({ step: "checks", done: found.size, total: CHECKS.length }, soFar);
  async function run(check: Check): Promise<void> {
    // A fault that shows on several services is one finding.
    const byId = new Map<string, Finding>();
    for (const fault of await check.find(scope)) {
      if (!scope.concerns(fault.behaviors)) continue;
      const finding = toFinding(check, fault);
      byId.set(finding.id, { ...finding, waiver: waiverFor(finding) });
    }
    found.set(check, [...byId.values()]);
  }

  for (const check of CHECKS.filter(({ usesModel }) => !usesModel)) {
    await run(check);
    if (!focus) await yieldToRequests();
  }
  report();
  // A roster takes its triggers' vectors from disk, where the checks would embed them again as messages.
  for (const { id: serviceId } of focus ? scope.servicesOf(focus.content) : scope.services) {
    await rosterFor({ snapshot, serviceId }, similarity);
  }
  for (const check of CHECKS.filter(({ usesModel }) => usesModel)) {
    report();
    await yieldToRequests();
    await run(check);
  }
  return soFar();
}

const runOn = perObject((workspace: Checked) =>
  perObject((embedding: SimilarityService) =>
    shared<Finding[]>((report) => findAll(new Scope(workspace, embedding), report)),
  ),
);

/**
 * Every finding, waived ones too, with the blocking ones first. Calls with the same object share one run,
 * unless it fails.
 */
export function runChecks(
  workspace: Checked,
  embedding: SimilarityService,
  onProgress?: OnProgress<Finding[]>,
): Promise<Finding[]> {
  return runOn(workspace)(embedding).follow(onProgress);
}

/** The findings that would name this behavior if it were saved. */
export async function checkDraft(
  draft: Item<Behavior>,
  workspace: Checked,
  embedding: SimilarityService,
  onProgress?: OnProgress<Finding[]>,
): Promise<Finding[]> {
  const scope = new Scope({ ...workspace, ...withDraft(workspace, draft) }, embedding, draft);
  return scope.subjects.length > 0 ? findAll(scope, onProgress) : [];
}
