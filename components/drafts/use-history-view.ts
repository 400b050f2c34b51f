import { useSearchParams } from "next/navigation";

export interface HistoryView {
  /** The version on show, or null while the history is closed. */
  version: number | null;
  /** The version to compare it with, or null for the one before it. */
  against: number | null;
  show(version: number | null, against?: number): void;
}

/** The history sheet's state, which lives in the URL as `?history=3&against=1`. */
export function useHistoryView(): HistoryView {
  const params = useSearchParams();
  const read = (name: string): number | null => (params.has(name) ? Number(params.get(name)) : null);
  return {
    version: read("history"),
    against: read("against"),
    show(version: number | null, against?: number): void {
      const url = new URL(window.location.href);
      for (const [name, value] of Object.entries({ history: version, against })) {
        if (value) url.searchParams.set(name, String(value));
        else url.searchParams.delete(name);
      }
      window.history.replaceState(null, "", url);
    },
  };
}
