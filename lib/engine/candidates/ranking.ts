import type { Member, Roster } from "../roster";

const STEPS = 10_000;

/** Best first, and by id among equals. Both go into one number, since a typed array sorts far more quickly. */
export function rankMembers(scores: Float64Array, { members, columnsById }: Roster): Member[] {
  const count = members.length;
  const keys = new Float64Array(count);
  for (let place = 0; place < count; place++) {
    keys[place] = Math.round(STEPS * (1 - (scores[columnsById[place] ?? 0] ?? 0))) * count + place;
  }
  const ranking: Member[] = [];
  for (const key of keys.sort()) {
    const member = members[columnsById[key % count] ?? 0];
    if (member) ranking.push(member);
  }
  return ranking;
}
