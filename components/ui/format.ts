export function localTime(instant: string): string {
  return new Date(instant).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** As in "2025-03-01 09:30:00", in UTC. */
export function utcTime(instant: string): string {
  return instant.slice(0, 19).replace("T", " ");
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function timeAgo(instant: string, now: number): string {
  const age = now - Date.parse(instant);
  const unit = UNITS.find(([, ms]) => age >= ms);
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(age / unit[1]), unit[0]) : "just now";
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}
