import { servicesInUse } from "@/lib/domain/snapshot";
import type { WorkspaceWithTests } from "@/lib/domain/test-set";
import type { Similarity } from "@/lib/engine";
import { labelResolver } from "@/lib/quality/test-sets/gather";
import { reasonsNotRunning, runTests } from "@/lib/quality/test-sets/run";

export interface SetScore {
  name: string;
  service: string;
  right: number;
  /** Leaves out tests that are undecided, or right only because they repeat a trigger or counter-example. */
  counted: number;
  /** The messages. */
  false_overrides: string[];
  missed_safeguards: string[];
  /** Why, for each missed safeguard that does not run on the service. */
  not_running: string[];
}

/** By the local selector, as in the studio. */
export async function scoreSets(
  snapshot: WorkspaceWithTests,
  serviceIds: string[] | undefined,
  similarity: Similarity,
): Promise<SetScore[]> {
  const resolve = labelResolver(snapshot);
  const scores: SetScore[] = [];
  for (const { id: serviceId, content } of servicesInUse(snapshot, serviceIds)) {
    for (const { name, service, tests: rows } of snapshot.test_sets ?? []) {
      if (service !== serviceId) continue;
      const tests = rows.map((row, place) => ({
        ...row,
        id: String(place),
        set: name,
        expected: resolve(row.expected),
      }));
      const { results } = await runTests({ snapshot, serviceId, tests, similarity });
      const counted = results.filter(({ right, apart }) => right !== null && !apart);
      const missed = results.filter((one) => one.missed_safeguard);
      scores.push({
        name,
        service: content.name,
        right: counted.filter(({ right }) => right).length,
        counted: counted.length,
        false_overrides: results.filter((one) => one.false_override).map(({ test }) => test.text),
        missed_safeguards: missed.map(({ test }) => test.text),
        not_running: reasonsNotRunning(missed),
      });
    }
  }
  return scores;
}

export function describeScore({
  name,
  service,
  right,
  counted,
  false_overrides,
  missed_safeguards,
}: SetScore): string {
  const share = counted > 0 ? ` (${Math.round((100 * right) / counted)}%)` : "";
  return `Test set ${JSON.stringify(name)} on ${service}: ${right} of ${counted} right${share}. False overrides: ${false_overrides.length}. Missed safeguards: ${missed_safeguards.length}.`;
}

export function describeMisses({ name, service, missed_safeguards, not_running }: SetScore): string[] {
  return [
    ...missed_safeguards.map((text) => `MISSED SAFEGUARD  ${service}  ${name}: ${JSON.stringify(text)}`),
    ...not_running.map((reason) => `NOT RUNNING  ${service}  ${name}: ${reason}`),
  ];
}
