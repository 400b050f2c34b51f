import { readConversation } from "@/db/conversation-store";
import type { Actor } from "@/lib/accounts/permissions";
import type { UserModel } from "@/lib/domain/persona";
import type { ReleaseContent } from "@/lib/domain/release";
import { conversationsFor } from "@/lib/playground/access";
import { gatherCases } from "@/lib/quality/scenarios/cases";
import { byId } from "@/lib/workspace/drafts";
import type { ReviewState } from "@/lib/workspace/review-state";
import { scriptFrom } from "@/lib/workspace/scripts";
import type { Replayable } from "./replay";

const MOST_CONVERSATIONS = 200;

export function userModelOf(
  { personas }: ReleaseContent,
  personaId: string | null,
  own: UserModel,
): UserModel {
  return { ...byId(personas, personaId ?? "")?.content.user_model, ...own };
}

export async function savedConversations(
  { studio, latest }: ReviewState,
  serviceIds: readonly string[],
  actor: Actor,
): Promise<Replayable[]> {
  const { data: recent } = await conversationsFor(studio, actor, { limit: MOST_CONVERSATIONS });
  const wanted = recent.filter(
    ({ service_id, turn_count }) => turn_count > 0 && serviceIds.includes(service_id),
  );
  const read = await Promise.all(wanted.map(({ id }) => readConversation(studio.database, id)));
  return read.map(({ id, title, service_id, persona_id, user_model, opening, turns }) => ({
    source: { kind: "conversation", id, name: title },
    service_id,
    user_model: userModelOf(latest, persona_id, user_model),
    script: { opening, turns: scriptFrom(turns, "keep") },
  }));
}

/** Of both sides, so that a case which the change removes or rewrites still shows what it was guarding. */
export function writtenCases(sides: readonly ReleaseContent[], serviceIds: readonly string[]): Replayable[] {
  const all = sides.flatMap((side) =>
    gatherCases({ ...side, snapshot: side }, serviceIds).map(
      ({ id, source, scenario }): [string, Replayable] => {
        const turns = scenario.turns.map(({ expect: _expect, ...turn }) => turn);
        const user_model = userModelOf(side, scenario.persona, scenario.user_model);
        const played = {
          service_id: scenario.service,
          user_model,
          script: { opening: scenario.opening, turns },
        };
        return [JSON.stringify([id, played]), { source, ...played }];
      },
    ),
  );
  return [...new Map(all).values()];
}
