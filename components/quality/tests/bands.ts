import type { ReportRow } from "@/lib/quality/test-sets/report";

const EDGES = [0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

export interface Band {
  from: number;
  to: number;
  tests: number;
  /** The likeliest behavior was the expected one, or rightly applied beside it. */
  right: number;
  /** The likeliest behavior applied. */
  applied: number;
}

/** Highest first. A test that is a trigger word for word, is undecided or only forbids a behavior says nothing here. */
export function bandsOf(rows: readonly ReportRow[]): Band[] {
  const marks = rows.flatMap(({ likeliest, test, right, apart, applied }) => {
    if (!likeliest || right === null || apart || test.forbids) return [];
    const applies = applied.includes(likeliest.behavior);
    return [{ ...likeliest, applies, isRight: likeliest.behavior === test.expected || (right && applies) }];
  });
  return EDGES.slice(1)
    .map((to, place) => {
      const from = EDGES[place] ?? 0;
      const within = marks.filter(({ confidence }) => confidence >= from && (confidence < to || to === 1));
      const right = within.filter(({ isRight }) => isRight).length;
      return {
        from,
        to,
        tests: within.length,
        right,
        applied: within.filter(({ applies }) => applies).length,
      };
    })
    .reverse();
}
