/** A screen names the answer that it holds in this header, and the server names its new answer in the same one. */
export const STATE_HEADER = "x-studio-state";

/** How to make one JSON value from an earlier one. A pair of numbers is a slice of the earlier list. */
export type Changes =
  | "same"
  | { value: unknown }
  | { fields: Record<string, Changes> }
  | { entries: ([start: number, end: number] | { value: unknown })[] };

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An entry of a list is either found whole in the earlier list, wherever it was, or sent whole. */
export function changesBetween(before: unknown, after: unknown): Changes {
  if (isRecord(before) && isRecord(after)) {
    const fields = Object.entries(after).map(([key, value]) => [key, changesBetween(before[key], value)]);
    return { fields: Object.fromEntries(fields) };
  }
  if (!Array.isArray(before) || !Array.isArray(after)) return before === after ? "same" : { value: after };
  const places = new Map(before.map((entry, place) => [JSON.stringify(entry), place]));
  const entries: Extract<Changes, { entries: unknown }>["entries"] = [];
  for (const value of after) {
    const [place, last] = [places.get(JSON.stringify(value)), entries.at(-1)];
    if (place === undefined) entries.push({ value });
    else if (Array.isArray(last) && last[1] === place) last[1]++;
    else entries.push([place, place + 1]);
  }
  return { entries };
}

export function withChanges(before: unknown, changes: Changes): unknown {
  if (changes === "same") return before;
  if ("value" in changes) return changes.value;
  if ("entries" in changes) {
    const list: unknown[] = Array.isArray(before) ? before : [];
    return changes.entries.flatMap((entry) => (Array.isArray(entry) ? list.slice(...entry) : [entry.value]));
  }
  const record = isRecord(before) ? before : {};
  return Object.fromEntries(
    Object.entries(changes.fields).map(([key, one]) => [key, withChanges(record[key], one)]),
  );
}
