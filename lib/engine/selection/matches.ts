import type { Rivalry } from "@/lib/domain/trace";
import { type Measurements, type Row, round } from "../candidates/measure";
import { scaleScore } from "../candidates/model-scale";
import type { Similarity } from "../ports";
import type { Member, Roster } from "../roster";

const RIVALS = { lowestScore: 0.35, most: 7, consideredOverall: 24 };
const CONTEST = { phrasesPerGroup: 8, spellingWeight: 0.3 };

/** The part of a match that comes from the contest. The rest is the behavior's own score. */
const SHARE_WEIGHT = 0.42;

type Shares = ReadonlyMap<Member, number>;

/**
 * How well each behavior matches each piece, in view of its rivals. With no rival, the match is the score.
 * Safeguards take no part, so no other behavior can weaken one.
 */
export class Matches {
  constructor(
    private readonly measured: Measurements,
    private readonly shares: ReadonlyMap<Row, Shares>,
    private readonly scale: number,
  ) {}

  on(row: Row, member: Member): number {
    const score = this.measured.scoreOn(row, member);
    const shares = this.shares.get(row);
    if (!shares || member.ref.safeguard || score === 0) return score;
    const share = 1 - (1 - Math.min(1, shares.get(member) ?? 0)) * this.scale;
    return round(Math.max(0, score + SHARE_WEIGHT * (share - this.measured.coverageOn(row, member))));
  }

  /** Undefined where the behavior had no rival. */
  rivalryOn(row: Row, member: Member): Rivalry | undefined {
    const shares = this.shares.get(row);
    if (!shares || member.ref.safeguard) return undefined;
    const [strongest] = [...shares].filter(([rival]) => rival !== member).sort((a, b) => b[1] - a[1]);
    return {
      own_score: this.measured.scoreOn(row, member),
      share: round(Math.min(1, Math.max(0, shares.get(member) ?? 0))),
      rival: strongest?.[0].ref.name ?? "",
    };
  }
}

/** A name such as `card_lost` is one more hint at what a behavior is for. */
export function nameInWords(name: string): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})|[_./-]+/gu, " ").toLowerCase();
}

/** Holds a contest for each of the rows on which several eligible behaviors score. */
export async function contestRows(
  rows: readonly Row[],
  { roster, measured }: { roster: Roster; measured: Measurements },
  isEligible: (member: Member) => boolean,
  similarity: Similarity,
): Promise<Matches> {
  const { scale } = roster;
  const lowest = scaleScore(RIVALS.lowestScore, scale);
  const contenders: Member[] = [];
  for (const member of measured.ranking) {
    if (measured.score(member) === 0 || contenders.length === RIVALS.consideredOverall) break;
    if (!member.ref.safeguard && isEligible(member)) contenders.push(member);
  }
  const contested = rows
    .map((row) => ({
      row,
      rivals: contenders
        .filter((member) => measured.coverageOn(row, member) >= lowest)
        .sort((a, b) => measured.coverageOn(row, b) - measured.coverageOn(row, a))
        .slice(0, RIVALS.most),
    }))
    .filter(({ rivals }) => rivals.length > 1);

  const contests = contested.map(({ row, rivals }) => ({
    ...CONTEST,
    scale,
    text: row.text,
    groups: rivals.map(({ content }) => [...content.conversation_triggers, nameInWords(content.name)]),
  }));
  const results = contests.length > 0 ? await similarity.contests(contests) : [];
  const shares = contested.map(({ row, rivals }, position): [Row, Shares] => [
    row,
    new Map(rivals.map((member, group) => [member, results[position]?.[group]?.share ?? 0])),
  ]);
  return new Matches(measured, new Map(shares), scale);
}
