/** Starts the key of each query about escalations. */
export const INBOX_KEY = "inbox";

/** Someone may be waiting for a person, so the inbox refreshes itself. */
export const REFRESH = { refetchInterval: 10_000, refetchIntervalInBackground: true };
