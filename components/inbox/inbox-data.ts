/** Starts the key of each query about escalations. */
export const INBOX_KEY = "inbox";

/** Someone may be waiting for a person, so the inbox refreshes itself. */
export const REFRESH = { refetchInterval: 10_000, refetchIntervalInBackground: true };

export function dateAndTime(instant: string): string {
  return new Date(instant).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
