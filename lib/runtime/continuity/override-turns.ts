import { z } from "zod";
import { messageOf } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { type PastTurn, type PastTurnStore, pastTurnSchema } from "@/lib/domain/past-turn";
import type { StudioLink } from "../studio-link";
import type { Log } from "../telemetry/log";

/** A turn waits for this, so a studio that fails is then left alone for a while. */
const TIMEOUT_MS = 1_000;
const REST_MS = 5_000;

export const overrideTurnsRequestSchema = z.object({
  scope: idSchema.describe("Stands for one conversation. Only replicas with the same secret can make it."),
  add: z.object({ conversation_id: idSchema.nullable(), turn: pastTurnSchema }).optional(),
});
export const overrideTurnsAnswerSchema = z.object({ turns: z.array(pastTurnSchema) });

/** See `Host.overrideTurns`. Without the studio it knows of none, and the history is replayed. */
export function overrideTurnsAtStudio(link: StudioLink, log: Log): PastTurnStore {
  let restsUntil = 0;
  const isResting = (): boolean => performance.now() < restsUntil;
  async function ask(request: z.infer<typeof overrideTurnsRequestSchema>): Promise<PastTurn[]> {
    try {
      return overrideTurnsAnswerSchema.parse(await link.post("/override-turns", request, TIMEOUT_MS)).turns;
    } catch (error) {
      restsUntil = performance.now() + REST_MS;
      log.warn({ event: "override_turns_unshared" }, messageOf(error));
      return [];
    }
  }
  return {
    read: async (scope) => (isResting() ? [] : ask({ scope })),
    async add(scope, conversation_id, turn) {
      const sent = ask({ scope, add: { conversation_id, turn } });
      if (!isResting()) await sent;
    },
  };
}
