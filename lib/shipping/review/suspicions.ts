import type { Behavior } from "@/lib/domain/behavior";
import { cached, perObject } from "@/lib/domain/cache";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Version } from "@/lib/domain/snapshot";
import { needsReviewerToWaive } from "@/lib/domain/waiver";
import type { SimilarityService } from "@/lib/models/start-similarity";
import { CHECKS } from "@/lib/quality/checks/all-checks";
import type { Finding } from "@/lib/quality/checks/finding";
import { Scope } from "@/lib/quality/checks/scope";
import { toFinding, waiverFinder } from "@/lib/quality/checks/to-finding";
import { byId } from "@/lib/workspace/drafts";
import type { ReviewState } from "@/lib/workspace/review-state";
import type { ReviewReason } from "./reasons";

async function search(scope: Scope): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of CHECKS.filter(({ id }) => needsReviewerToWaive(id))) {
    for (const fault of await check.find(scope)) findings.push(toFinding(check, fault));
  }
  return findings;
}

/** Past this many behaviors, one search of the whole content is quicker than a search for each. */
const MOST_APART = 20;

/** By embedder, then content, then the behavior in focus, or nothing for the whole. */
const searchesBy = perObject(() =>
  perObject(() => new Map<Version<Behavior> | undefined, Promise<Finding[]>>()),
);

async function findingsOn(
  id: string,
  content: ReleaseContent,
  similarity: SimilarityService,
): Promise<Finding[]> {
  const behavior = byId(content.behaviors, id);
  if (!behavior) return [];
  const found = searchesBy(similarity)(content);
  const focus = found.size < MOST_APART ? behavior : undefined;
  const findings = cached(found, focus, () => search(new Scope(content, similarity, focus)));
  return (await findings).filter(({ behaviors }) => behaviors[0]?.id === id);
}

/**
 * The findings that send a merge to review, on its live version or its new one. A waiver lifts one only if its
 * author is no contributor, or a reviewer could wave their own work through. Like an approval, one that is
 * not live yet ends when its author stops being a reviewer.
 */
export async function suspicionsOf(
  { studio, live, reviewers }: ReviewState,
  proposed: ReleaseContent,
  behaviorId: string,
  contributors: readonly string[],
): Promise<ReviewReason[]> {
  const { similarity } = studio.models;
  const findings = [
    ...(await findingsOn(behaviorId, live, similarity)),
    ...(await findingsOn(behaviorId, proposed, similarity)),
  ];
  if (findings.length === 0) return [];
  const counting = proposed.waivers.filter(
    ({ id, hash, author }) =>
      !contributors.includes(author) && (reviewers.has(author) || byId(live.waivers, id)?.hash === hash),
  );
  const waiverFor = waiverFinder(counting);
  const open = new Map(
    findings.filter((finding) => !waiverFor(finding)).map((one) => [one.check, one.problem]),
  );
  return [...open].map(([check, message]) => ({
    code: check === "claims-precedence" ? "claims_precedence" : "resembles_safeguard",
    message,
  }));
}
