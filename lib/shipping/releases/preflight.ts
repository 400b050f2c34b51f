import { readChange } from "@/db/change-store";
import type { Actor } from "@/lib/accounts/permissions";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import type { ReleaseContent } from "@/lib/domain/release";
import { releaseHash } from "@/lib/domain/release-hash";
import { BEHAVIOR_EXPECTATIONS } from "@/lib/domain/scenario";
import type { Named, SuiteReport } from "@/lib/domain/scenario-result";
import { servicesInUse } from "@/lib/domain/snapshot";
import { isBlocking } from "@/lib/quality/checks/finding";
import { findOverlaps, type Overlap } from "@/lib/quality/overlap/find-overlaps";
import { type Case, gatherCases } from "@/lib/quality/scenarios/cases";
import { runCases } from "@/lib/quality/scenarios/run-suite";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import type { ReviewItem } from "@/lib/shipping/review/assess";
import { gatherDrafts } from "@/lib/shipping/review/submit";
import { countingCases, type OnProgress } from "@/lib/workspace/jobs";
import { partOf, type ReviewState, readReviewState } from "@/lib/workspace/review-state";
import type { StoresAnd } from "@/lib/workspace/stores";
import { coverageLost, type LostCoverage } from "./coverage";
import { examine, type Proposal } from "./examine";
import type { Inspection } from "./inspect";
import { safeguardsGained, whyUnsplittable } from "./rollout-plan";

/** What the gate would say now. Its findings are the blocking ones and those that name one of the items. */
export interface Preflight extends Inspection {
  /** Of the release that this would make. The results are for exactly this content. */
  hash: string;
  items: ReviewItem[];
  coverage_lost: LostCoverage[];
  /** What a rollout would keep from those whom it leaves on the older release. */
  safeguards_gained: string[];
  /** Why it can only go to everyone at once, if that is so. */
  unsplittable: string | null;
  overlaps: (Overlap & { service: Named })[];
  /** The items' cases outside the safety suite, under the local selector. They inform, and block nothing. */
  own_tests: SuiteReport | null;
}

type Includes = (kind: ItemKey["kind"], id: string) => boolean;

function ownTests(
  studio: StoresAnd<"models">,
  content: ReleaseContent,
  includes: Includes,
  onProgress?: OnProgress,
): Promise<SuiteReport> {
  const isOwn = ({ source, scenario }: Case): boolean =>
    (source.kind === "scenario" && includes("scenarios", source.id)) ||
    scenario.turns.some(({ expect }) =>
      BEHAVIOR_EXPECTATIONS.some((list) => expect[list].some((id) => includes("behaviors", id))),
    );
  const input = { ...content, snapshot: content };
  const cases = gatherCases(input).filter((one) => !one.scenario.is_safety && isOwn(one));
  return runCases(cases, input, {
    ...studioDependencies(studio, false),
    onProgress: countingCases("own_tests", onProgress),
  });
}

async function overlapsIn(
  { models }: StoresAnd<"models">,
  snapshot: ReleaseContent,
  services: readonly Named[],
  includes: Includes,
): Promise<Preflight["overlaps"]> {
  const found: Preflight["overlaps"] = [];
  for (const service of services.filter(({ id }) => servicesInUse(snapshot, [id]).length > 0)) {
    for (const overlap of await findOverlaps({ snapshot, serviceId: service.id }, models.similarity)) {
      if ([overlap.a, overlap.b].some(({ id }) => includes("behaviors", id)))
        found.push({ ...overlap, service });
    }
  }
  return found;
}

async function preflight(reviewState: ReviewState, proposal: Proposal): Promise<Preflight> {
  const { onProgress } = proposal;
  const { proposed, items, blockers, services, findings, safety } = await examine(reviewState, proposal);
  const keys = new Set(items.map(keyOf));
  const includes: Includes = (kind, id) => keys.has(keyOf({ kind, id }));
  onProgress?.({ step: "overlaps" });
  const overlaps = safety ? await overlapsIn(reviewState.studio, proposed, services, includes) : [];
  return {
    hash: releaseHash(proposed),
    items,
    blockers,
    services,
    findings: findings.filter(
      (finding) =>
        isBlocking(finding) ||
        finding.behaviors.some(({ id }) => includes("behaviors", id)) ||
        (finding.service !== null && includes("services", finding.service.id)),
    ),
    safety,
    coverage_lost: coverageLost(reviewState.live, proposed),
    safeguards_gained: safeguardsGained(reviewState.live, proposed),
    unsplittable: whyUnsplittable(reviewState, proposed),
    overlaps,
    own_tests: safety && (await ownTests(reviewState.studio, proposed, includes, onProgress)),
  };
}

/** For drafts that are about to be submitted. */
export async function preflightDrafts(
  studio: StoresAnd<"models">,
  items: readonly ItemKey[],
  actor: Actor,
  onProgress?: OnProgress,
): Promise<Preflight> {
  const reviewState = await readReviewState(studio);
  return preflight(reviewState, {
    drafts: await gatherDrafts(reviewState, items),
    verdicts: [],
    actor,
    onProgress,
  });
}

/** For all that waits in a change, or a part of it. */
export async function preflightChange(
  studio: StoresAnd<"models">,
  number: number,
  items: readonly ItemKey[] | undefined,
  actor: Actor,
  onProgress?: OnProgress,
): Promise<Preflight> {
  const change = await readChange(studio.database, number);
  const reviewState = await readReviewState(studio);
  return preflight(reviewState, {
    drafts: partOf(reviewState, change, items),
    verdicts: change.verdicts,
    actor,
    onProgress,
  });
}
