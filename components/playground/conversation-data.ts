import {
  keepPreviousData,
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { api, call, succeeded } from "@/components/data/api";
import { type PagesQuery, usePages } from "@/components/data/pages";
import { newId, WORKSPACE_KEY } from "@/components/data/workspace";
import type { Amendment, Conversation, ConversationSummary, Turn } from "@/db/conversation-store";
import type { Signals } from "@/lib/domain/conversation";
import type { Page } from "@/lib/domain/paging";
import type { Trace } from "@/lib/domain/trace";
import type { Placement } from "@/lib/playground/rescore";
import type { Plan } from "@/lib/playground/start-conversation";

export const conversationApi = api.conversations[":id"];

export const KEYS = {
  recent: ["conversations"],
  conversation: (id: string): string[] => ["conversation", id],
  trace: (id: string, number: number): unknown[] => ["trace", id, number],
};

export function useRecentConversations(limit: number): PagesQuery<Page<ConversationSummary>> {
  return usePages([...KEYS.recent, limit], (cursor) =>
    call(api.conversations.$get({ query: { limit, cursor } })),
  );
}

/** One that is not saved yet is not fetched; its first turn puts it in the cache. */
export function useConversation(id: string, saved: boolean): UseQueryResult<Conversation> {
  return useQuery<Conversation>({
    queryKey: KEYS.conversation(id),
    queryFn: () => call(conversationApi.$get({ param: { id } })),
    enabled: saved,
  });
}

/** A saved trace never changes. The last one stays on screen while the next loads. */
export function useTrace(id: string, number: number, saved: boolean): UseQueryResult<Trace> {
  return useQuery<Trace>({
    queryKey: KEYS.trace(id, number),
    queryFn: () => call(conversationApi.turns[":number"].trace.$get({ param: { id, number } })),
    enabled: saved,
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPreviousData,
  });
}

export function usePlacement(id: string, number: number, behavior: string): UseQueryResult<Placement> {
  return useQuery<Placement>({
    queryKey: [WORKSPACE_KEY, "placement", id, number, behavior],
    queryFn: () =>
      call(conversationApi.turns[":number"].placement.$get({ param: { id, number }, query: { behavior } })),
  });
}

/** Conversations that this tab has just made. Their scripts play unasked; any other waits for a click. */
export const justStarted = new Set<string>();

export function useStartConversation(): UseMutationResult<Conversation, Error, Plan> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (json: Plan) => call<Conversation>(conversationApi.$post({ param: { id: newId() }, json })),
    onSuccess: (conversation) => {
      justStarted.add(conversation.id);
      client.setQueryData(KEYS.conversation(conversation.id), conversation);
    },
  });
}

export async function applyAmendment(client: QueryClient, amendment: Amendment): Promise<void> {
  const queryKey = KEYS.conversation(amendment.id);
  await client.cancelQueries({ queryKey });
  client.setQueryData<Conversation>(queryKey, (known) =>
    known || amendment.turns[0]?.number === 1 ? amend(known, amendment) : undefined,
  );
}

function useConversationChange<Input>(
  id: string,
  change: (input: Input) => Promise<Amendment>,
): UseMutationResult<Amendment, Error, Input> {
  const client = useQueryClient();
  const queryKey = KEYS.conversation(id);
  return useMutation({
    mutationKey: queryKey,
    mutationFn: change,
    onSuccess: (amendment) => applyAmendment(client, amendment),
    onError: () => client.invalidateQueries({ queryKey }),
  });
}

export function useTypeReply(id: string, number: number): UseMutationResult<Amendment, Error, string> {
  return useConversationChange(id, (text: string) =>
    call(conversationApi.turns[":number"].reply.$put({ param: { id, number }, json: { text } })),
  );
}

export function useMarkTurn({
  conversation_id: id,
  number,
}: Turn): UseMutationResult<Amendment, Error, Turn["mark"]> {
  return useConversationChange(id, (mark: Turn["mark"]) =>
    call(conversationApi.turns[":number"].mark.$put({ param: { id, number }, json: { mark } })),
  );
}

export function useDiscardScript(id: string): UseMutationResult<Amendment, Error, void> {
  return useConversationChange<void>(id, () => call(conversationApi.script.$delete({ param: { id } })));
}

export function useNextSignals({ id, turns }: Conversation): UseMutationResult<Amendment, Error, Signals> {
  return useConversationChange(id, (signals: Signals) =>
    call(
      conversationApi["next-signals"].$put({ param: { id }, json: { after_turn: turns.length, signals } }),
    ),
  );
}

export function useCopies(id: string): UseQueryResult<string[]> {
  return useQuery<string[]>({
    queryKey: ["copies", id],
    queryFn: () => call(conversationApi.copies.$get({ param: { id } })),
    gcTime: 0,
  });
}

/** Takes the ids of the copies that go with it: all of them, or none. */
export function useDeleteConversation(id: string): UseMutationResult<unknown, Error, string[]> {
  const client = useQueryClient();
  return useMutation<unknown, Error, string[]>({
    mutationFn: (copies) =>
      succeeded(
        conversationApi.$delete({ param: { id }, query: { copies: copies.length > 0 ? "delete" : "keep" } }),
      ),
    onSuccess(_, copies): void {
      for (const gone of [id, ...copies]) client.removeQueries({ queryKey: KEYS.conversation(gone) });
    },
    onSettled: () => void client.invalidateQueries({ queryKey: KEYS.recent }),
  });
}

/** `known` is absent before the first turn. A script only ever loses turns, from its front. */
export function amend(
  known: Pick<Conversation, "turns" | "script"> | undefined,
  { script_left, turns: written, ...row }: Amendment,
): Conversation {
  const turns = [...(known?.turns ?? [])];
  for (const turn of written) turns[turn.number - 1] = turn;
  return { ...row, turns, script: script_left === 0 ? [] : (known?.script.slice(-script_left) ?? []) };
}
