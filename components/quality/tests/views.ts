import type { Row } from "./rows";

/** The ways to narrow the table. Each figure above it opens one. */
export const VIEWS = {
  all: { label: "All tests", holds: ({ scenario }) => !scenario?.content.is_archived },
  wrong: { label: "Wrong", holds: ({ right }) => right === false },
  false_overrides: { label: "False overrides", holds: (row) => row.false_override },
  missed_safeguards: { label: "Missed safeguards", holds: (row) => row.missed_safeguard },
  changed: {
    label: "Changed since the last run",
    holds: ({ right, before }) => before !== null && before !== right,
  },
  unlike_live: { label: "Different from live", holds: ({ right, live }) => live !== null && live !== right },
  near_ties: { label: "Near ties", holds: ({ likeliest }) => likeliest?.near_tie === true },
  apart: { label: "Learnt word for word", holds: ({ apart }) => apart },
  undecided: { label: "Not decided", holds: ({ right, scenario }) => right === null && !scenario },
  archived: { label: "Archived scenarios", holds: ({ scenario }) => scenario?.content.is_archived === true },
} satisfies Record<string, { label: string; holds: (row: Row) => boolean }>;
export type View = keyof typeof VIEWS;
export const VIEW_NAMES = Object.keys(VIEWS) as View[];

export function isRegression({ right, before, live }: Row): boolean {
  return right === false && (before === true || live === true);
}

/** Regressions, then the wrong ones by harm, then the undecided. */
export function worstFirst(rows: readonly Row[]): Row[] {
  const ranks = (row: Row): boolean[] => [
    isRegression(row),
    row.missed_safeguard,
    row.false_override,
    row.right === false,
    VIEWS.undecided.holds(row),
  ];
  const urgency = (row: Row): number => ranks(row).reduce((sum, holds) => 2 * sum + Number(holds), 0);
  return rows.toSorted((a, b) => urgency(b) - urgency(a));
}
