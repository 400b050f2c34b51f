import { listWebhooks } from "@/db/webhook-store";
import { perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import { isStudioError } from "@/lib/domain/errors";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Named, SuiteReport } from "@/lib/domain/scenario-result";
import { pinnedSelector } from "@/lib/models/pinned-models";
import type { Finding } from "@/lib/quality/checks/finding";
import { checkInStudio } from "@/lib/quality/checks/sent-fields";
import { runSafetySuite, type SuiteDependencies } from "@/lib/quality/scenarios/run-suite";
import { studioDependencies, withFailureMemory } from "@/lib/quality/scenarios/studio-dependencies";
import { servicesOf } from "@/lib/shipping/review/relations";
import { differences, nameIn } from "@/lib/workspace/drafts";
import { countingCases, type OnProgress } from "@/lib/workspace/jobs";
import type { ReviewState } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import {
  type Blocker,
  blockingFindings,
  clashes,
  missingDestinations,
  missingSafeguards,
  suiteFailures,
} from "./blockers";

/** What the checks and the safety suite say of some content, whoever has approved it. */
export interface Inspection {
  blockers: Blocker[];
  /** Those that the difference from live bears on. */
  services: Named[];
  findings: Finding[];
  /** Null if it could not be run. */
  safety: SuiteReport | null;
}

function affectedServices(live: ReleaseContent, next: ReleaseContent): string[] {
  const added = differences(live, next).flatMap((draft) => servicesOf(draft, live, next));
  const dropped = differences(next, live).flatMap((draft) => servicesOf(draft, next, live));
  return [...new Set([...added, ...dropped])].sort();
}

/** Under the models that the content pins, whatever the settings name. */
export function pinnedDependencies(
  studio: StoresAnd<"models">,
  { models }: ReleaseContent,
): SuiteDependencies {
  return { ...studioDependencies(studio, true), selectorModel: pinnedSelector(studio.models, models) };
}

const lastRunOn = perObject((): { key?: string; report?: SuiteReport } => ({}));

export interface InspectOptions {
  /** A page may show the last run of the same content. The gate always asks for a fresh one. */
  fresh?: boolean;
  onProgress?: OnProgress;
}

async function safetyOf(
  { studio, latest }: ReviewState,
  content: ReleaseContent,
  serviceIds: readonly string[],
  { fresh, onProgress }: InspectOptions,
): Promise<SuiteReport> {
  const key = contentHash([serviceIds, studio.models.settings]);
  const last = lastRunOn(content);
  if (!fresh && last.key === key && last.report) return last.report;
  const pinned = { ...pinnedDependencies(studio, content), onProgress: countingCases("safety", onProgress) };
  const report = await withFailureMemory(studio, pinned, (dependencies) =>
    runSafetySuite({ ...content, snapshot: content, names: latest }, serviceIds, dependencies),
  );
  last.key = key;
  last.report = report.summary.failures.error === 0 ? report : undefined;
  return report;
}

export async function inspect(
  reviewState: ReviewState,
  content: ReleaseContent,
  options: InspectOptions = {},
): Promise<Inspection> {
  const { studio, live, latest } = reviewState;
  const serviceIds = affectedServices(live, content);
  const services = serviceIds.map((id) => ({ id, name: nameIn(latest.services, id) }));
  const blockers = [
    ...clashes(content),
    ...missingSafeguards(reviewState, content, serviceIds),
    ...missingDestinations(content.services, await listWebhooks(studio.database)),
  ];
  try {
    const safety = await safetyOf(reviewState, content, serviceIds, options);
    options.onProgress?.({ step: "checks" });
    const findings = await checkInStudio(studio, content);
    return {
      blockers: [...blockers, ...blockingFindings(findings), ...suiteFailures(safety)],
      services,
      findings,
      safety,
    };
  } catch (error) {
    if (!isStudioError(error) || error.code !== "unavailable") throw error;
    const unchecked: Blocker = {
      code: "unchecked",
      message: `The checks could not run. ${error.message}`,
      item: null,
    };
    return { blockers: [...blockers, unchecked], services, findings: [], safety: null };
  }
}
