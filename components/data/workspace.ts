import {
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { StoredWorkspace } from "@/db/workspace-store";
import type { Version } from "@/lib/domain/snapshot";
import type { ContentByKind, ItemKind } from "@/lib/workspace/items";
import { api, call } from "./api";
import { callForChanges } from "./changes";

/** Start the key of any query that depends on saved content with this: every save refetches them all. */
export const WORKSPACE_KEY = "workspace";

/** Refetches all that depends on saved content, and waits for the workspace alone: checks and tests can take long. */
export async function refreshWorkspace(client: QueryClient): Promise<void> {
  // Invalidating leaves a query's first request running, and its answer would be from before the save.
  await client.cancelQueries({ queryKey: [WORKSPACE_KEY] });
  void client.invalidateQueries({ queryKey: [WORKSPACE_KEY] });
  await client.refetchQueries(
    { queryKey: [WORKSPACE_KEY], exact: true, type: "active" },
    { cancelRefetch: false },
  );
}

export function useWorkspace(): UseQueryResult<StoredWorkspace> {
  return useQuery<StoredWorkspace>({
    queryKey: [WORKSPACE_KEY],
    queryFn: () => callForChanges(WORKSPACE_KEY, (options) => api.workspace.$get({}, options)),
  });
}

/** A new item's id. `randomUUID` is missing on pages served over plain HTTP off localhost. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

const versions = api.items[":kind"][":id"].versions;

/** Newest first. */
export function useHistory<Kind extends ItemKind>(
  kind: Kind,
  id: string,
): UseQueryResult<Version<ContentByKind[Kind]>[]> {
  return useQuery({
    queryKey: [WORKSPACE_KEY, kind, id],
    queryFn: async () => {
      const history: unknown = await call(versions.$get({ param: { kind, id: encodeURIComponent(id) } }));
      return history as Version<ContentByKind[Kind]>[];
    },
  });
}

export interface ItemEdit<Content> {
  id: string;
  content: Content;
  /** The version that was edited, or 0 to create the item. A stale one fails with status 409. */
  base_version: number;
  note?: string;
}

export function useSaveItem<Kind extends ItemKind>(
  kind: Kind,
): UseMutationResult<Version<ContentByKind[Kind]>, Error, ItemEdit<ContentByKind[Kind]>> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: async ({ id, ...json }: ItemEdit<ContentByKind[Kind]>) => {
      const saved: unknown = await call(
        versions.$post({ param: { kind, id: encodeURIComponent(id) }, json }),
      );
      return saved as Version<ContentByKind[Kind]>;
    },
    // After a conflict too, so that the screen has the version to compare with.
    onSettled: () => refreshWorkspace(client),
  });
}
