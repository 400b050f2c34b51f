import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, call } from "@/components/data/api";
import { WORKSPACE_KEY } from "@/components/data/workspace";
import { isOpen, type Rollout } from "@/lib/domain/rollout";
import type { RolloutPage } from "@/lib/shipping/rollouts/steer";

export const rolloutApi = api.rollouts[":number"];

const REFRESH_MS = 5_000;

/** Newest first. Only the first can be open. */
export function useRollouts(): UseQueryResult<Rollout[]> {
  return useQuery<Rollout[]>({
    queryKey: [WORKSPACE_KEY, "rollouts"],
    queryFn: () => call(api.rollouts.$get()),
  });
}

/** It refreshes itself while it is open. */
export function useRollout(number: number): UseQueryResult<RolloutPage> {
  return useQuery<RolloutPage>({
    queryKey: [WORKSPACE_KEY, "rollout", number],
    queryFn: () => call<RolloutPage>(rolloutApi.$get({ param: { number } })),
    refetchInterval: ({ state }) => (state.data && isOpen(state.data) ? REFRESH_MS : false),
  });
}
