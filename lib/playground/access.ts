import {
  type ConversationSummary,
  findCopies,
  listConversations,
  type Ownership,
  readOwnership,
} from "@/db/conversation-store";
import { type Actor, mayDeleteConversation, mayReadRealText } from "@/lib/accounts/permissions";
import { StudioError } from "@/lib/domain/errors";
import type { Page, PageQuery } from "@/lib/domain/paging";
import type { Stores } from "@/lib/workspace/stores";

export function conversationsFor(
  { database }: Stores,
  actor: Actor,
  page: PageQuery,
): Promise<Page<ConversationSummary>> {
  return listConversations(database, page, { withReal: mayReadRealText(actor) });
}

export function expectMayCopy(actor: Actor, { decision_id }: Partial<Pick<Ownership, "decision_id">>): void {
  if (!decision_id || mayReadRealText(actor)) return;
  throw new StudioError(
    "forbidden",
    "This conversation holds what a real user said, which a viewer cannot read.",
  );
}

/** A conversation that does not exist passes: the caller reports that, or begins it. */
export async function expectMayRead({ database }: Stores, id: string, actor: Actor): Promise<void> {
  for (const found of await readOwnership(database, [id])) expectMayCopy(actor, found);
}

export async function expectMayDelete({ database }: Stores, id: string, actor: Actor): Promise<void> {
  const [found] = await readOwnership(database, [id]);
  if (!found || mayDeleteConversation(actor, found)) return;
  throw new StudioError(
    "forbidden",
    `This conversation is ${found.author}'s. A viewer can delete only their own.`,
  );
}

/** The ids of those of its copies that the actor may delete. */
export async function deletableCopies({ database }: Stores, id: string, actor: Actor): Promise<string[]> {
  const copies = await findCopies(database, id);
  const owned = await readOwnership(database, copies);
  const allowed = new Set(owned.filter((copy) => mayDeleteConversation(actor, copy)).map((copy) => copy.id));
  return copies.filter((copy) => allowed.has(copy));
}
