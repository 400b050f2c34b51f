import { inArray, sql } from "drizzle-orm";
import { caseHash, caseKeys } from "@/lib/domain/case-keys";
import { StudioError } from "@/lib/domain/errors";
import { type Scenario, scenarioSchema } from "@/lib/domain/scenario";
import { needsReviewerToWaive, type Waiver } from "@/lib/domain/waiver";
import type { Transaction } from "./database";
import { passedCases } from "./schema/releases";
import { scenarioRuns } from "./schema/scenario-runs";
import { versions } from "./schema/versions";

export interface Saving<Content> {
  id: string;
  before: Content | undefined;
  after: Content;
  byReviewer: boolean;
}

export interface SaveRules<Content> {
  /** Throws to refuse a save. The store calls it, so that no way of saving can go around it. */
  guard?(saving: Saving<Content>, transaction: Transaction): void;
}

export function guardWaiver({ after, byReviewer }: Saving<Waiver>): void {
  if (byReviewer || after.is_archived || !needsReviewerToWaive(after.check)) return;
  throw new StudioError("forbidden", `Only a reviewer can waive this finding (${after.check}).`);
}

function wasReleased(transaction: Transaction, id: string, scenario: Scenario): boolean {
  const keys = caseKeys(id, scenario);
  return transaction.select().from(passedCases).where(inArray(passedCases.key, keys)).get() !== undefined;
}

function passedInRun(transaction: Transaction, id: string, scenario: Scenario): boolean {
  const passed = transaction.all<{ content: string }>(sql`
    select content from ${versions} where kind = 'scenario' and id = ${id} and version in (
      select entry.value ->> 'version' from ${scenarioRuns}, json_each(digest, '$.scenarios') as entry
      where state = 'finished' and entry.value ->> 'id' = ${id} and entry.value ->> 'outcome' = 'passed'
    )`);
  const hash = caseHash(scenario);
  return passed.some(({ content }) => caseHash(scenarioSchema.parse(JSON.parse(content))) === hash);
}

export function guardKnownGap(saving: Saving<Scenario>, transaction: Transaction): void {
  const { id, before, after, byReviewer } = saving;
  if (after.known_gap === "") return;
  if (before?.known_gap === after.known_gap && caseHash(before) === caseHash(after)) return;
  if (!byReviewer) {
    const message = `Only a reviewer can mark "${after.name}" as a known gap, or change it while it is one.`;
    throw new StudioError("forbidden", message);
  }
  if (wasReleased(transaction, id, after) || passedInRun(transaction, id, after)) {
    const message = `"${after.name}" has passed before, so a failure is a regression and cannot be a known gap.`;
    throw new StudioError("invalid", message);
  }
}
