import { useSearchParams } from "next/navigation";

/** One value of the URL's query. Setting it adds no step to the browser's history, and null removes it. */
export function useQueryValue(name: string): [string | null, (value: string | null) => void] {
  function set(value: string | null): void {
    const url = new URL(window.location.href);
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
    window.history.replaceState(null, "", url);
  }
  return [useSearchParams().get(name), set];
}
