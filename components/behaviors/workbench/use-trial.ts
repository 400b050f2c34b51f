import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api, call } from "@/components/data/api";
import { WORKSPACE_KEY } from "@/components/data/workspace";
import { useSettled } from "@/components/drafts/use-settled";
import type { Behavior } from "@/lib/domain/behavior";
import { withName } from "@/lib/domain/edits";
import type { Trial } from "@/lib/quality/trials/trial";

const TYPING_PAUSE_MS = 250;

export type Among = "saved" | "live";

/** Scores the draft whenever it or the message has been still for a moment. */
export function useTrial(
  id: string,
  content: Behavior,
  serviceId: string,
  message: string,
  among: Among = "saved",
): { query: UseQueryResult<Trial>; outdated: boolean } {
  const latest = useMemo(() => ({ content, message }), [content, message]);
  const settled = useSettled(latest, TYPING_PAUSE_MS);
  const json = { content: withName(settled.content), service_id: serviceId, message: settled.message, among };
  const query = useQuery<Trial>({
    queryKey: [WORKSPACE_KEY, "trial", id, json],
    queryFn: ({ signal }) =>
      call(
        api.drafts[":id"].try.$post({ param: { id: encodeURIComponent(id) }, json }, { init: { signal } }),
      ),
    enabled: settled.message !== "",
    placeholderData: settled.message === "" ? undefined : keepPreviousData,
    gcTime: 0,
  });
  return { query, outdated: query.isFetching || settled !== latest };
}
