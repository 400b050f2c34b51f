import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { type Filters, libraryUrl, parseFilters } from "@/components/data/library-url";

/** Browsers limit how often a page may rewrite its address. */
const URL_DELAY_MS = 150;

/** Filters that follow the URL, and the URL them. They are state too, so that typing never waits for the router. */
export function useFilters(): [Filters, (change: Partial<Filters>) => void] {
  const query = useSearchParams();
  const [edited, setEdited] = useState<Filters>();
  const inUrl = parseFilters(query);
  if (edited && libraryUrl(edited) === libraryUrl(inUrl)) setEdited(undefined);

  useEffect(() => {
    if (!edited) return;
    const show = (): void => window.history.replaceState(null, "", libraryUrl(edited));
    const timer = setTimeout(show, URL_DELAY_MS);
    // Before a click or a key can open a behavior, so that Back returns to this same list.
    const showNow = (event: Event): void => {
      if (!(event.target instanceof Element && event.target.closest("a"))) return;
      clearTimeout(timer);
      show();
    };
    document.addEventListener("click", showNow, true);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("click", showNow, true);
    };
  }, [edited]);

  const filters = edited ?? inUrl;
  return [filters, (change) => setEdited({ ...filters, ...change })];
}
