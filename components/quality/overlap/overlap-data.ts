import {
  keepPreviousData,
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { api, call } from "@/components/data/api";
import { refreshWorkspace, WORKSPACE_KEY } from "@/components/data/workspace";
import type { Side } from "@/lib/quality/overlap/overlap";
import type { PairDetail, PairRequest } from "@/lib/quality/overlap/pair-detail";
import type { PairFilter, PairList } from "@/lib/quality/overlap/pair-list";
import type { OverlapMap, ServiceName } from "@/lib/quality/overlap/service-view";
import type { Trial } from "@/lib/quality/trials/trial";

const KEY = [WORKSPACE_KEY, "overlap"];

/** Await it before a request that runs the selector, which would hold up the map, the list and the open pair. */
export async function afterOverlaps(client: QueryClient): Promise<void> {
  // Those that the same save or render asks for have started by then.
  await Promise.resolve();
  const loading = client.getQueryCache().findAll({ queryKey: KEY, fetchStatus: "fetching" });
  await Promise.allSettled(loading.map(({ promise }) => promise));
}

export function useServiceNames(): UseQueryResult<ServiceName[]> {
  return useQuery<ServiceName[]>({
    queryKey: [...KEY, "services"],
    queryFn: () => call(api.overlap.services.$get()),
  });
}

export function useOverlapMap(service: string): UseQueryResult<OverlapMap> {
  return useQuery<OverlapMap>({
    queryKey: [...KEY, "map", service],
    queryFn: () => call(api.overlap.map.$get({ query: { service } })),
  });
}

export function usePairList(service: string, { threshold, search }: PairFilter): UseQueryResult<PairList> {
  const query = { service, search, threshold: String(threshold) };
  return useQuery<PairList>({
    queryKey: [...KEY, "pairs", query],
    queryFn: () => call(api.overlap.pairs.$get({ query })),
    placeholderData: keepPreviousData,
  });
}

export function usePairDetail(service: string, request: PairRequest): UseQueryResult<PairDetail> {
  const query = { service, ...request, threshold: String(request.threshold) };
  return useQuery<PairDetail>({
    queryKey: [...KEY, "pair", query],
    queryFn: () => call(api.overlap.pair.$get({ query })),
    placeholderData: keepPreviousData,
  });
}

export function usePairTrial(
  service: string,
  { a, b }: PairDetail,
  message: string,
): UseQueryResult<Record<Side, Trial>> {
  const json = { service, a: a.id, b: b.id, message };
  return useQuery<Record<Side, Trial>>({
    queryKey: [WORKSPACE_KEY, "pair-trial", json],
    async queryFn({ client, signal }): Promise<Record<Side, Trial>> {
      await afterOverlaps(client);
      return call(api.overlap.trial.$post({ json }, { init: { signal } }));
    },
    enabled: message !== "",
    placeholderData: keepPreviousData,
  });
}

/** Stays pending until the open pair has reloaded, so that the next fix starts from its new versions. */
export function useFix<Input, Output>(
  mutationFn: (input: Input) => Promise<Output>,
): UseMutationResult<Output, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn,
    // After a conflict too, so that trying again works.
    onSettled: () => {
      void refreshWorkspace(client);
      return client.refetchQueries({ queryKey: [...KEY, "pair"], type: "active" }, { cancelRefetch: false });
    },
  });
}
