import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { api, call } from "@/components/data/api";
import { callForChanges } from "@/components/data/changes";
import { useWorkspace, WORKSPACE_KEY } from "@/components/data/workspace";
import { type ChangeInfo, type ItemKey, keyOf } from "@/lib/domain/change";
import type { Preflight } from "@/lib/shipping/releases/preflight";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import type { Impact } from "@/lib/shipping/review/impact";
import type { ItemState, ItemStates } from "@/lib/shipping/review/item-states";
import type { QueueEntry } from "@/lib/shipping/review/queue";

export const changeApi = api.changes[":number"];

/** Apart from the workspace's keys: the queue can wait for the embedder, and a save must not. */
export const QUEUE_KEY = "queue";
const AWAITING_POLL_MS = 30_000;

/** For a query that runs tests, which neither a dialog nor a glance at another window should repeat. */
export const COSTLY = { refetchOnWindowFocus: false, refetchOnMount: false, gcTime: 0 } as const;

export function useItemStates(): UseQueryResult<ItemStates> {
  return useQuery<ItemStates>({
    queryKey: [WORKSPACE_KEY, "item-states"],
    queryFn: () => callForChanges("item-states", (options) => api.changes["item-states"].$get({}, options)),
  });
}

export function useItemState({ kind, id }: ItemKey): ItemState | undefined {
  return useItemStates().data?.items.find((item) => item.kind === kind && item.id === id);
}

export function useAwaitingCount(): number {
  const { data } = useQuery({
    queryKey: [QUEUE_KEY, "awaiting"],
    queryFn: () => call(api.changes.awaiting.$get()),
    refetchInterval: AWAITING_POLL_MS,
  });
  return data?.count ?? 0;
}

export function useQueue(state: ChangeInfo["state"]): UseQueryResult<QueueEntry[]> {
  return useQuery<QueueEntry[]>({
    queryKey: [QUEUE_KEY, state],
    queryFn: () => call(api.changes.$get({ query: { state } })),
  });
}

export function useChange(number: number): UseQueryResult<ChangePage> {
  return useQuery<ChangePage>({
    queryKey: [WORKSPACE_KEY, "change", number],
    queryFn: () => call<ChangePage>(changeApi.$get({ param: { number } })),
    gcTime: 0,
  });
}

/** Differs whenever the content under review does. */
function contentKey({ items }: ChangePage): string {
  return items
    .map(({ basis }) => basis)
    .sort()
    .join();
}

/** It runs again when a behavior is saved, as by a fix. */
export function useDraftsPreflight(items: ItemKey[]): UseQueryResult<Preflight> {
  const { data, isPending } = useWorkspace();
  const saves = data?.behaviors.reduce((sum, { version }) => sum + version, 0);
  return useQuery<Preflight>({
    ...COSTLY,
    enabled: !isPending,
    queryKey: ["preflight", items.map(keyOf), saves],
    queryFn: () => call<Preflight>(api.changes.preflight.$post({ json: { items } })),
  });
}

/** Of the whole change, or of a part. Results for other content are never shown in its place. */
export function useChangePreflight(change: ChangePage, items?: ItemKey[]): UseQueryResult<Preflight> {
  const { number } = change;
  return useQuery<Preflight>({
    ...COSTLY,
    queryKey: [WORKSPACE_KEY, "preflight", number, contentKey(change), items?.map(keyOf)],
    queryFn: () => call<Preflight>(changeApi.preflight.$post({ param: { number }, json: { items } })),
  });
}

/** It waits for the checks, which decide whether the change can ship and would be slowed by it. */
export function useImpact(change: ChangePage): UseQueryResult<Impact> {
  const { isPending } = useChangePreflight(change);
  const { number } = change;
  return useQuery<Impact>({
    ...COSTLY,
    enabled: !isPending,
    queryKey: ["impact", number, contentKey(change)],
    queryFn: ({ signal }) =>
      call<Impact>(changeApi.impact.$post({ param: { number } }, { init: { signal } })),
  });
}

/**
 * A write to a change or a release. All that may have moved is read again. A change's checks follow its content by
 * their key, so they run again only after a refusal.
 */
export function useReviewAction<Input, Result>(
  action: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: action,
    onSettled(_result, error): void {
      void client.invalidateQueries({ queryKey: [QUEUE_KEY] });
      void client.invalidateQueries({
        queryKey: [WORKSPACE_KEY],
        predicate: ({ queryKey }) => error !== null || queryKey[1] !== "preflight",
      });
    },
  });
}
