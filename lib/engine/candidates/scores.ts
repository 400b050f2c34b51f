import { round, shorten } from "@/lib/domain/display";
import type { Evidence } from "@/lib/domain/trace";
import type { GroupScores } from "../ports";
import type { Row } from "../reading/read";
import type { Member, Roster } from "../roster";
import { TUNING } from "../tuning";
import { scaleScore } from "./model-scale";

const RANK_STEPS = 10_000;

/** Every behavior's score on every row of a turn. It does not depend on earlier turns. */
export class Scores {
  /** The user's own words. */
  readonly userRows: Row[];
  /** Every member, best first, and by id among equals. */
  readonly ranking: Member[];
  private readonly best: Float64Array;

  constructor(
    private readonly roster: Roster,
    readonly rows: readonly Row[],
    private readonly triggers: GroupScores,
  ) {
    this.userRows = rows.filter(({ input }) => input === "user");
    this.best = new Float64Array(roster.members.length);
    for (const row of rows) {
      for (let column = 0; column < this.best.length; column++) {
        this.best[column] = Math.max(this.best[column] ?? 0, this.at(row, column));
      }
    }
    this.ranking = this.rank();
  }

  of(member: Member): number {
    return this.best[member.column] ?? 0;
  }

  on(row: Row, member: Member): number {
    return this.at(row, member.column);
  }

  /** Whether any of these rows is on the behavior's subject. */
  relate(rows: readonly Row[], member: Member): boolean {
    const least = scaleScore(TUNING.score.related, this.roster.scale);
    return rows.some((row) => this.on(row, member) >= least);
  }

  /** The score before any discount. */
  coverageOn(row: Row, member: Member): number {
    return this.triggers.coverage[this.cell(row, member.column)] ?? 0;
  }

  bestRow(rows: readonly Row[], member: Member): Row | undefined {
    return rows.reduce<Row | undefined>(
      (best, row) => (best && this.on(best, member) >= this.on(row, member) ? best : row),
      undefined,
    );
  }

  evidenceOn(row: Row, member: Member): Evidence {
    const cell = this.cell(row, member.column);
    return {
      input: row.input,
      piece: shorten(row.text),
      score: this.on(row, member),
      trigger: member.content.conversation_triggers[this.triggers.nearest[cell] ?? 0] ?? "",
      similarity: round(this.triggers.similarity[cell] ?? 0),
    };
  }

  /** The best piece of each input, best first. */
  evidence(member: Member): Evidence[] {
    return [...new Set(this.rows.map(({ input }) => input))]
      .flatMap(
        (kind) =>
          this.bestRow(
            this.rows.filter(({ input }) => input === kind),
            member,
          ) ?? [],
      )
      .map((row) => this.evidenceOn(row, member))
      .sort((a, b) => b.score - a.score);
  }

  /** Rounded, so that the last bits of a matrix product cannot make two surfaces disagree. */
  private at(row: Row, column: number): number {
    const { scale, isSafeguard } = this.roster;
    if (row.input === "quoted" && !isSafeguard[column] && !this.roster.isGuard[column]) return 0;
    const { inputDiscount, pieceDiscount } = TUNING.score;
    const discount = inputDiscount[row.input] + (isSafeguard[column] ? 0 : pieceDiscount[row.piece.kind]);
    return round(Math.max(0, (this.triggers.coverage[this.cell(row, column)] ?? 0) - discount * scale));
  }

  private cell({ position }: Row, column: number): number {
    return position * this.roster.members.length + column;
  }

  /** Score and place go into one number, since a typed array sorts far more quickly. */
  private rank(): Member[] {
    const { members, columnsById } = this.roster;
    const count = members.length;
    const keys = new Uint32Array(count);
    for (let place = 0; place < count; place++) {
      keys[place] = Math.round(RANK_STEPS * (1 - (this.best[columnsById[place] ?? 0] ?? 0))) * count + place;
    }
    const ranking: Member[] = [];
    for (const key of keys.sort()) {
      const member = members[columnsById[key % count] ?? 0];
      if (member) ranking.push(member);
    }
    return ranking;
  }
}
