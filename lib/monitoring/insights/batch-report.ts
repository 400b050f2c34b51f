import Papa from "papaparse";
import { readBatch } from "@/db/batch-store";
import { findDecisions } from "@/db/decision-queries";
import type { Actor } from "@/lib/accounts/permissions";
import { type Batch, type BatchSide, batchTraffic, MOST_BATCH_TURNS } from "@/lib/domain/batch";
import { appliedIn, type StoredDecision, saidIn, unsureOf } from "@/lib/domain/decision";
import type { Stores } from "@/lib/workspace/stores";
import { shownTo } from "./lookup";
import { placeOf } from "./run-batch";
import { type Summary, summarize } from "./summary";

const MOST_LISTED = 200;

export interface SideReport extends BatchSide {
  summary: Summary;
  /** Null when the file has no labels. `unknown` are labels that name none of this side's behaviors. */
  accuracy: { right: number; labelled: number; unknown: string[]; wrong: StoredDecision[] } | null;
}

export interface BatchReport {
  sides: SideReport[];
  /** Null for a run of one side. `compared` turns were reached by both. Past `MOST_LISTED`, turns are only counted. */
  differences: {
    compared: number;
    count: number;
    turns: { live: StoredDecision; drafts: StoredDecision }[];
  } | null;
}

/** For each side, in the order of the file. */
function decisionsOf(
  { database }: Stores,
  actor: Actor,
  { number, sides }: Batch,
): Promise<StoredDecision[][]> {
  return Promise.all(
    sides.map(async ({ name }) => {
      const traffic = batchTraffic(number, name);
      const found = await findDecisions(database, { traffic }, { limit: MOST_BATCH_TURNS });
      return found.map((one) => shownTo(actor, one)).sort((one, other) => placeOf(one) - placeOf(other));
    }),
  );
}

function isRight(decision: StoredDecision): boolean {
  return decision.label === (appliedIn(decision)[0]?.name ?? "");
}

function accuracyOf(decisions: readonly StoredDecision[], side: BatchSide): SideReport["accuracy"] {
  const labelled = decisions.filter(({ label }) => label !== null);
  if (labelled.length === 0) return null;
  const wrong = labelled.filter((decision) => !isRight(decision));
  const known = new Set(["", ...side.behaviors.map(({ name }) => name)]);
  return {
    right: labelled.length - wrong.length,
    labelled: labelled.length,
    unknown: [...new Set(labelled.map(({ label }) => label ?? ""))].filter((label) => !known.has(label)),
    wrong: wrong.slice(0, MOST_LISTED),
  };
}

function differencesOf([before, after]: StoredDecision[][]): BatchReport["differences"] {
  if (!before || !after) return null;
  const outcome = (one: StoredDecision): string =>
    JSON.stringify([
      one.mode,
      appliedIn(one).map(({ id }) => id),
      unsureOf(one)
        .map(({ id }) => id)
        .sort(),
    ]);
  const drafted = new Map(after.map((decision) => [placeOf(decision), decision]));
  const turns = before.flatMap((live) => {
    const drafts = drafted.get(placeOf(live));
    return drafts && outcome(live) !== outcome(drafts) ? [{ live, drafts }] : [];
  });
  const compared = before.filter((live) => drafted.has(placeOf(live))).length;
  return { compared, count: turns.length, turns: turns.slice(0, MOST_LISTED) };
}

export async function batchReport(studio: Stores, actor: Actor, number: number): Promise<BatchReport> {
  const batch = await readBatch(studio.database, number);
  const decisions = await decisionsOf(studio, actor, batch);
  const sides = batch.sides.map(async (side, position) => ({
    ...side,
    summary: await summarize(studio, {
      traffic: batchTraffic(number, side.name),
      service_id: batch.service_id,
    }),
    accuracy: accuracyOf(decisions[position] ?? [], side),
  }));
  return { sides: await Promise.all(sides), differences: differencesOf(decisions) };
}

/** One row for each turn and side. A cell that a spreadsheet would run as a formula is marked as text. */
export async function batchCsv(studio: Stores, actor: Actor, number: number): Promise<string> {
  const decisions = await decisionsOf(studio, actor, await readBatch(studio.database, number));
  const fields =
    "traffic release conversation turn text behaviors versions mode score repeat degraded label right unsure confidence";
  const rows = decisions.flat().map((decision) => {
    const { traffic, release, conversation_id, turn, mode, degraded, label } = decision;
    const applied = appliedIn(decision);
    return [
      ...[traffic, release ?? "drafts", conversation_id, turn, saidIn(decision)],
      applied.map(({ name }) => name).join("; "),
      applied.map(({ version }) => version).join("; "),
      ...[mode, applied[0]?.score, applied.some(({ repeat }) => repeat), degraded, label],
      label === null ? null : isRight(decision),
      unsureOf(decision)
        .map(({ name }) => name)
        .join("; "),
      applied[0]?.confidence,
    ];
  });
  return Papa.unparse([fields.split(" "), ...rows], { escapeFormulae: /^[=+\-@\t\r]/ });
}
