import { CHECKS } from "@/lib/checks/all-checks";
import type { Finding } from "@/lib/checks/finding";
import { Scope } from "@/lib/checks/scope";
import { toFinding, waiverFinder } from "@/lib/checks/to-finding";
import type { ReleaseContent } from "@/lib/domain/release";
import { needsReviewerToWaive } from "@/lib/domain/waiver";
import type { SimilarityService } from "@/lib/models/start-similarity";
import type { Desk } from "./desk";
import type { ReviewReason } from "./reasons";

async function search(content: ReleaseContent, similarity: SimilarityService): Promise<Finding[]> {
  const scope = new Scope(content, similarity);
  const findings: Finding[] = [];
  for (const check of CHECKS.filter(({ id }) => needsReviewerToWaive(id))) {
    for (const fault of await check.find(scope)) findings.push(toFinding(check, fault));
  }
  return findings;
}

const searches = new WeakMap<ReleaseContent, { similarity: SimilarityService; found: Promise<Finding[]> }>();

function findingsIn(content: ReleaseContent, similarity: SimilarityService): Promise<Finding[]> {
  const known = searches.get(content);
  if (known?.similarity === similarity) return known.found;
  const found = search(content, similarity);
  searches.set(content, { similarity, found });
  found.catch(() => searches.delete(content));
  return found;
}

/**
 * The findings that send a merge to review, on its live version or its new one. A waiver lifts one only if its
 * author is no contributor, or a reviewer could wave their own work through.
 */
export async function suspicionsOf(
  { studio, live }: Desk,
  proposed: ReleaseContent,
  behaviorId: string,
  contributors: readonly string[],
): Promise<ReviewReason[]> {
  const { similarity } = studio.models;
  const findings = [
    ...(await findingsIn(live, similarity)),
    ...(await findingsIn(proposed, similarity)),
  ].filter(({ behaviors }) => behaviors[0]?.id === behaviorId);
  if (findings.length === 0) return [];
  const waiverFor = waiverFinder(proposed.waivers.filter(({ author }) => !contributors.includes(author)));
  const open = new Map(
    findings.filter((finding) => !waiverFor(finding)).map((one) => [one.check, one.problem]),
  );
  return [...open].map(([check, message]) => ({
    code: check === "claims-precedence" ? "claims_precedence" : "resembles_safeguard",
    message,
  }));
}
