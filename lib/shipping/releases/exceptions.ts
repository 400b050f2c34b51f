import type { Database } from "@/db/database";
import { scenarioStore } from "@/db/version-store";
import type { ReleaseContent, ReleaseException } from "@/lib/domain/release";
import { isSafetyCase } from "@/lib/domain/scenario";
import type { ReviewItem } from "@/lib/shipping/review/assess";

/** One for each reason that the lone admin gave. */
export function selfApprovals(items: readonly ReviewItem[]): ReleaseException[] {
  const given = items.flatMap(({ name, verdicts }) =>
    verdicts.filter(({ self_approved }) => self_approved).map((verdict) => ({ ...verdict, name })),
  );
  return [...new Map(given.map((one) => [one.reason, one.reviewer]))].map(([reason, by]) => ({
    kind: "self_approval",
    by,
    reason,
    items: given.filter((one) => one.reason === reason).map(({ name }) => name),
  }));
}

/** A gap is shown on every release that has it, under the name of the reviewer who marked it. */
export async function knownGaps(
  database: Database,
  { scenarios }: ReleaseContent,
): Promise<ReleaseException[]> {
  const gaps = scenarios.filter(({ content }) => isSafetyCase(content) && content.known_gap !== "");
  return Promise.all(
    gaps.map(async ({ id, version, author, content: { name, known_gap } }): Promise<ReleaseException> => {
      const history = (await scenarioStore.history(database, id)).filter((one) => one.version <= version);
      const marking = history.find((_, place) => history[place + 1]?.content.known_gap !== known_gap);
      return { kind: "known_gap", by: marking?.author ?? author, reason: known_gap, scenario: { id, name } };
    }),
  );
}
