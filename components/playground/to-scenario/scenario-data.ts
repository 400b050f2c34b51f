import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { WORKSPACE_KEY } from "@/components/data/workspace";
import type { Scenario } from "@/lib/domain/scenario";
import type { SuiteReport } from "@/lib/domain/scenario-result";
import type { Suite } from "@/lib/domain/scenario-run";
import type { Run, RunOutline } from "@/lib/quality/scenarios/runs";

export const POLL_MS = 500;
export const RUNS_HREF = "/tests/runs";
const RUNS_KEY = [WORKSPACE_KEY, "scenario-runs"];
const { runs, trial } = api.scenarios;

export function scenarioHref(id: string): string {
  return `/scenarios/${encodeURIComponent(id)}`;
}

export function runHref(number: number): string {
  return `/scenarios/runs/${number}`;
}

/** Newest first. */
export function useLatestRuns(): UseQueryResult<RunOutline[]> {
  return useQuery<RunOutline[]>({
    queryKey: [...RUNS_KEY, "latest"],
    queryFn: () => call(runs.$get()),
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.some(({ progress }) => progress) ? POLL_MS : false),
  });
}

export function useRun(number: number): UseQueryResult<Run> {
  return useQuery<Run>({
    queryKey: [...RUNS_KEY, number],
    queryFn: () => call(runs[":number"].$get({ param: { number } })),
    refetchInterval: ({ state }) => (state.data?.progress ? POLL_MS : false),
  });
}

/** Goes to the run's page once it has begun. */
export function useStartRun(): UseMutationResult<Run, Error, Suite> {
  const client = useQueryClient();
  const router = useRouter();
  return useMutation<Run, Error, Suite>({
    mutationFn: (json) => call(runs.$post({ json })),
    onSuccess(run): void {
      client.setQueryData([...RUNS_KEY, run.number], run);
      router.push(runHref(run.number));
    },
    onError: ({ message }) => toast.error(message),
  });
}

export function useCancelRun(number: number): UseMutationResult<Run, Error, void> {
  const client = useQueryClient();
  return useMutation<Run, Error, void>({
    mutationFn: () => call(runs[":number"].cancel.$post({ param: { number } })),
    onSuccess: (run) => client.setQueryData([...RUNS_KEY, number], run),
    onError: ({ message }) => toast.error(message),
  });
}

export function useTrial(): UseMutationResult<SuiteReport, Error, Scenario> {
  return useMutation<SuiteReport, Error, Scenario>({
    mutationFn: (scenario) =>
      call(trial.$post({ json: { ...scenario, name: scenario.name.trim() || "Untitled" } })),
  });
}
