import { useQuery } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Job, JobState, Progress } from "@/lib/workspace/jobs";
import { api } from "./api";
import { callForChanges } from "./changes";

const POLL_MS = { first: 150, later: 700 };

const STEPS: Record<Progress["step"], string> = {
  assessing: "Reading the drafts and their triggers",
  safety: "Running the safety suite",
  checks: "Running the checks",
  overlaps: "Looking for overlaps",
  own_tests: "Running the other tests",
  replay: "Replaying conversations",
  fitting: "Fitting",
  tests: "Running the tests",
  left_out: "Trying triggers as messages",
};

export function Waiting({ doing, count }: { doing: string; count?: string }): ReactElement {
  return (
    <p className="flex items-center gap-2 text-muted">
      <LoaderCircle aria-hidden className="size-3.5 shrink-0 animate-spin" />
      <span role="status">{doing}…</span>
      <span className="ml-auto shrink-0 text-faint text-xs tabular-nums">{count}</span>
    </p>
  );
}

/** How far a request has come, and the results that it has so far. Undefined unless it is under way. */
export function useJob<Result>(job: Job, isUnderWay = true): JobState<Result> | undefined {
  const { data } = useQuery({
    queryKey: ["job", job],
    async queryFn({ client, queryKey }): Promise<unknown> {
      const param = { job: encodeURIComponent(job) };
      const state = await callForChanges(job, (options) => api.jobs[":job"].$get({ param }, options));
      // The job has ended a moment before its answer arrives.
      return state ?? client.getQueryData(queryKey) ?? null;
    },
    enabled: isUnderWay,
    refetchInterval: ({ state }) =>
      state.data || state.dataUpdateCount > 10 ? POLL_MS.later : POLL_MS.first,
    gcTime: 0,
  });
  return isUnderWay && data ? (data as JobState<Result>) : undefined;
}

/** Above results that are not complete yet. */
export function StillWorking({ job, children }: { job: Job; children: ReactNode }): ReactElement {
  return (
    <div className="flex shrink-0 items-start justify-between gap-6 border-b bg-canvas px-5 pt-2.5 pb-1.5">
      <p>{children}</p>
      <div className="w-72 shrink-0">
        <JobProgress job={job} />
      </div>
    </div>
  );
}

/** Render it while the job's request is under way. */
export function JobProgress({ job }: { job: Job }): ReactElement {
  const data = useJob(job);
  const doing = data ? STEPS[data.step] : "Working";
  const { done = 0, total = 0 } = data ?? {};
  return (
    <div className="flex max-w-md flex-col gap-1.5">
      <Waiting
        doing={doing}
        count={total > 0 ? `${formatCount(done)} of ${formatCount(total)}` : undefined}
      />
      <div className="h-1.5">{total > 0 && <ProgressBar label={doing} done={done} total={total} />}</div>
    </div>
  );
}
