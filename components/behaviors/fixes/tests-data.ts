import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { useWorkspace, WORKSPACE_KEY } from "@/components/data/workspace";
import type { Option } from "@/components/ui/select";
import type { Added } from "@/db/test-store";
import { runsOn } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import type { NewTest } from "@/lib/domain/test-set";
import type { TestReport } from "@/lib/quality/test-sets/report";

export const testsApi = api.tests[":id"];
export const TESTS_KEY = [WORKSPACE_KEY, "tests"];

export function on(serviceId: string): { param: { id: string } } {
  return { param: { id: encodeURIComponent(serviceId) } };
}

export function testsHref(service: string, more: Record<string, string> = {}): string {
  return `/tests?${new URLSearchParams({ service, ...more })}`;
}

export function useTestReport(serviceId: string): UseQueryResult<TestReport> {
  return useQuery<TestReport>({
    queryKey: [...TESTS_KEY, serviceId],
    queryFn: () => call(testsApi.$get(on(serviceId))),
  });
}

/** A write to the rows. A failure is shown as a toast. */
export function useTestWrite<Input, Output>(
  mutationFn: (input: Input) => Promise<Output>,
): UseMutationResult<Output, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn,
    onError: ({ message }) => toast.error(message),
    onSuccess: () => void client.invalidateQueries({ queryKey: TESTS_KEY }),
  });
}

export function useAddTests(
  serviceId: string,
): UseMutationResult<Added, Error, { set: string; tests: NewTest[] }> {
  return useTestWrite(async (json: { set: string; tests: NewTest[] }) => {
    const result = await call(testsApi.add.$post({ ...on(serviceId), json }));
    const description = result.known > 0 ? `It had ${counted(result.known, "message")} already.` : undefined;
    toast(`Added ${counted(result.added, "test")} to ${json.set}`, { description });
    return result;
  });
}

/** A label in words. One that names no behavior is shown as it was typed. */
export function useLabelName(): (label: string | null) => string {
  const behaviors = useWorkspace().data?.behaviors ?? [];
  return (label) =>
    label === null
      ? "Not decided"
      : label === ""
        ? "Nothing"
        : (behaviors.find(({ id }) => id === label)?.content.name ?? label);
}

/** What a test can expect: nothing, or one of the service's behaviors. */
export function useLabelOptions(serviceId: string): Option<string>[] {
  const behaviors = (useWorkspace().data?.behaviors ?? [])
    .filter(({ content }) => runsOn(content, serviceId))
    .map(({ id, content }) => ({ value: id, label: content.name }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return [{ value: "", label: "Nothing" }, ...behaviors];
}
