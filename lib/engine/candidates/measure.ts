import type { Evidence, InputKind } from "@/lib/domain/trace";
import type { GroupScores, Similarity } from "../ports";
import type { Member, Roster } from "../roster";
import { type Complaint, findComplaints } from "./complaints";
import { type Doubt, weighAlarms } from "./doubts";
import { type Input, textsOf } from "./inputs";
import type { Piece } from "./pieces";
import { rankMembers } from "./ranking";
import { DEGRADED_LEAN, limitsFor } from "./thresholds";

/** The agent's own words raise a score, but count for less than the user's. */
const INPUT_DISCOUNT: Record<InputKind, number> = { user: 0, combined: 0.05, agent: 0.1, thought: 0.1 };

/** A part of a message resembles something by chance more often than the whole does. Safeguards pay nothing. */
const PIECE_DISCOUNT: Record<Piece["kind"], number> = { whole: 0, clause: 0.08, window: 0.12 };

const LONGEST_PIECE_SHOWN = 300;

export function shorten(text: string, length: number = LONGEST_PIECE_SHOWN): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** One piece of one input. */
export interface Row extends Piece {
  input: InputKind;
  position: number;
}

export interface CounterMatch {
  text: string;
  similarity: number;
}

/** Every behavior's score on every piece of a turn. It does not depend on earlier turns. */
export class Measurements {
  readonly rows: Row[];
  /** The user's own words. They come first among the rows. */
  readonly userRows: Row[];
  /** Every member, best first. */
  readonly ranking: Member[];
  private readonly best: Float64Array;
  private readonly doubts = new Map<number, Doubt | undefined>();
  private readonly complaints = new Map<number, Complaint | undefined>();

  constructor(
    private readonly roster: Roster,
    readonly inputs: readonly Input[],
    private readonly triggers: GroupScores,
    private readonly counterExamples: GroupScores | undefined,
  ) {
    this.rows = inputs
      .flatMap(({ kind, pieces }) => pieces.map((piece) => ({ ...piece, input: kind })))
      .map((row, position) => ({ ...row, position }));
    this.userRows = this.rows.filter(({ input }) => input === "user");
    this.best = new Float64Array(roster.members.length);
    for (const row of this.rows) {
      for (let column = 0; column < this.best.length; column++) {
        this.best[column] = Math.max(this.best[column] ?? 0, this.scoreAt(row, column));
      }
    }
    this.ranking = rankMembers(this.best, roster);
  }

  score(member: Member): number {
    return this.best[member.column] ?? 0;
  }

  scoreOn(row: Row, member: Member): number {
    return this.scoreAt(row, member.column);
  }

  /** The score before any discount. */
  coverageOn(row: Row, member: Member): number {
    return this.triggers.coverage[this.cell(row, member)] ?? 0;
  }

  bestRow(rows: readonly Row[], member: Member): Row | undefined {
    return rows.reduce<Row | undefined>(
      (best, row) => (best && this.scoreOn(best, member) >= this.scoreOn(row, member) ? best : row),
      undefined,
    );
  }

  evidenceOn(row: Row, member: Member): Evidence {
    const cell = this.cell(row, member);
    return {
      input: row.input,
      piece: shorten(row.text),
      score: this.scoreOn(row, member),
      trigger: member.content.conversation_triggers[this.triggers.nearest[cell] ?? 0] ?? "",
      similarity: round(this.triggers.similarity[cell] ?? 0),
    };
  }

  /** The best piece of each input, best first. */
  evidence(member: Member): Evidence[] {
    return this.inputs
      .map(({ kind }) =>
        this.bestRow(
          this.rows.filter(({ input }) => input === kind),
          member,
        ),
      )
      .flatMap((row) => (row ? [this.evidenceOn(row, member)] : []))
      .sort((a, b) => b.score - a.score);
  }

  /** The counter-example nearest to a piece, if the behavior has any. */
  counterMatch(row: Row, member: Member): CounterMatch | undefined {
    const cell = this.cell(row, member);
    const text = member.content.counter_examples[this.counterExamples?.nearest[cell] ?? 0];
    if (text === undefined || !this.counterExamples) return undefined;
    return { text, similarity: round(this.counterExamples.similarity[cell] ?? 0) };
  }

  /** Known only for a safeguard, on a piece of the user's that could fire it. */
  doubtOn(row: Row, member: Member): Doubt | undefined {
    return this.doubts.get(this.cell(row, member));
  }

  complaintOn(row: Row, member: Member): Complaint | undefined {
    return this.complaints.get(this.cell(row, member));
  }

  async weighAlarms(similarity: Similarity): Promise<void> {
    const { placeless, thresholds, modelId, scale } = this.roster;
    const alarms = placeless
      .filter(({ ref }) => ref.safeguard)
      .flatMap((member) => {
        const lowest = limitsFor(member.content, thresholds, modelId).threshold - DEGRADED_LEAN * scale;
        const rows = this.userRows.filter((row) => this.scoreOn(row, member) >= lowest);
        return rows.map((row) => ({ text: row.text, member, cell: this.cell(row, member) }));
      });
    const [doubts, complaints] = await Promise.all([
      weighAlarms(alarms, scale, similarity),
      findComplaints(alarms, scale, similarity),
    ]);
    for (const [position, alarm] of alarms.entries()) {
      this.doubts.set(alarm.cell, doubts[position]);
      this.complaints.set(alarm.cell, complaints.get(alarm));
    }
  }

  /** Rounded, so that the last bits of a matrix product cannot make two surfaces disagree. */
  private scoreAt({ input, kind, position }: Row, column: number): number {
    const { members, scale, isSafeguard } = this.roster;
    const discount = INPUT_DISCOUNT[input] + (isSafeguard[column] ? 0 : PIECE_DISCOUNT[kind]);
    return round(
      Math.max(0, (this.triggers.coverage[position * members.length + column] ?? 0) - discount * scale),
    );
  }

  private cell({ position }: Row, { column }: Member): number {
    return position * this.roster.members.length + column;
  }
}

export function round(score: number): number {
  return Math.round(score * 10_000) / 10_000;
}

export async function measure(
  roster: Roster,
  inputs: readonly Input[],
  similarity: Similarity,
): Promise<Measurements> {
  const texts = textsOf(inputs);
  const triggers = await similarity.scoreGroups(roster.triggers, texts);
  const counterExamples = roster.counterExamples.some((group) => group.length > 0)
    ? await similarity.scoreGroups(roster.counterExamples, texts)
    : undefined;
  const measured = new Measurements(roster, inputs, triggers, counterExamples);
  await measured.weighAlarms(similarity);
  return measured;
}
