import { usePathname, useSearchParams } from "next/navigation";
import { type RunsOn, runsOnSchema } from "@/lib/domain/runs-on";

/** Who talks to whom, and on which content. */
export interface Setup {
  service_id: string;
  persona_id: string | null;
  runs_on: RunsOn;
}

export interface PlaygroundLocation {
  /** Absent for a conversation that has not begun. */
  savedId: string | undefined;
  turn: number | undefined;
  serviceId: string | null;
  personaId: string | null;
  runsOn: RunsOn;
  /** The id of the behavior in the side sheet. */
  editing: string | null;
}

export function usePlaygroundLocation(): PlaygroundLocation {
  const query = useSearchParams();
  return {
    savedId: usePathname().split("/")[2],
    turn: Number(query.get("turn")) || undefined,
    serviceId: query.get("service"),
    personaId: query.get("persona"),
    runsOn: runsOnSchema.safeParse(query.get("runs_on")).data ?? "drafts",
    editing: query.get("edit"),
  };
}

/** With no turn, the last one is selected. */
export function conversationHref(id: string, turn?: number): string {
  return `/playground/${id}${turn ? `?turn=${turn}` : ""}`;
}

export function newConversationHref({ service_id, persona_id, runs_on }: Setup): string {
  const query = new URLSearchParams({
    service: service_id,
    ...(persona_id && { persona: persona_id }),
    ...(runs_on !== "drafts" && { runs_on }),
  });
  return `/playground?${query}`;
}

export function comparisonHref(left: string, right: string): string {
  return `/playground/compare?${new URLSearchParams({ left, right })}`;
}

/** Sets one parameter of the address, or removes it. */
export function showParameter(name: string, value: string | null): void {
  const url = new URL(window.location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  showAddress(url.pathname + url.search);
}

/** Changes the address without a navigation, so that the screen keeps its state and its focus. */
export function showAddress(href: string): void {
  window.history.replaceState(null, "", href);
}
