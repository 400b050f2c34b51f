import { decisionsWithText } from "@/db/decision-queries";
import { hasTriggers } from "@/lib/domain/behavior";
import { appliedIn } from "@/lib/domain/decision";
import { normalizePhrase } from "@/lib/domain/phrase";
import { type NewTest, testContentSchema, testOfTurn } from "@/lib/domain/test-set";
import { behaviorsOn } from "@/lib/quality/scenarios/cases";
import { openSuite } from "@/lib/quality/test-sets/gather";
import type { StoresAnd } from "@/lib/workspace/stores";

const MOST = { read: 500, offered: 100 };

/**
 * The latest live turns that were rated helpful, each as a test of the behavior that led. One is left out if its
 * message is a test already, or if it came with signals, which a test cannot hold.
 */
export async function helpfulTurns(
  studio: StoresAnd<"models" | "recorder">,
  service_id: string,
): Promise<NewTest[]> {
  await studio.recorder.flush();
  const rated = await decisionsWithText(
    studio.database,
    { traffic: "live", service_id },
    MOST.read,
    "helpful",
  );
  if (rated.length === 0) return [];
  const { snapshot, tests } = await openSuite(studio, service_id);
  const testable = behaviorsOn(snapshot, service_id).filter(({ content }) => hasTriggers(content));
  const seen = new Set(tests.map(({ text }) => normalizePhrase(text)));
  const offered: NewTest[] = [];
  for (const { text, ...decision } of rated) {
    const expected = appliedIn(decision).find(({ id }) => testable.some((one) => one.id === id))?.id;
    if (!text || !expected || Object.keys(text.signals ?? {}).length > 0) continue;
    const test = testContentSchema.safeParse({ ...testOfTurn(text), expected }).data;
    if (!test || seen.has(normalizePhrase(test.text))) continue;
    seen.add(normalizePhrase(test.text));
    offered.push({ ...test, decision_id: decision.id });
  }
  return offered.slice(0, MOST.offered);
}
