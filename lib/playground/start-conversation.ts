import { z } from "zod";
import { type Conversation, createConversation, readConversation } from "@/db/conversation-store";
import type { Actor } from "@/lib/accounts/permissions";
import { titleFrom } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";
import { idSchema } from "@/lib/domain/fields";
import { userModelSchema } from "@/lib/domain/persona";
import { runsOnSchema } from "@/lib/domain/runs-on";
import { scriptSchema } from "@/lib/domain/script";
import type { StoresAnd } from "@/lib/workspace/stores";
import { expectMayCopy, expectMayRead } from "./access";
import { snapshotFor } from "./snapshot";
import { personaOf } from "./turn-input";

/** A replay, a rerun, a branch and each side of a comparison are all a new conversation with a script. */
export const planSchema = z.object({
  service_id: idSchema,
  persona_id: idSchema.nullable().default(null),
  user_model: userModelSchema.optional(),
  /** By default, the drafts. */
  runs_on: runsOnSchema.optional(),
  pinned: z
    .object({ behavior_id: idSchema, version: z.int().min(1) })
    .nullable()
    .default(null),
  origin: z
    .object({ id: idSchema, kind: z.enum(["branch", "rerun", "later"]), shared_turns: z.int().min(0) })
    .nullable()
    .default(null),
  /** The recorded turn that the script comes from. */
  decision_id: idSchema.optional(),
  /** Absent for a user who comes back later, and has yet to speak. */
  script: scriptSchema.optional(),
});
export type Plan = z.infer<typeof planSchema>;

export async function startConversation(
  studio: StoresAnd<"models">,
  id: string,
  plan: Plan,
  actor: Actor,
): Promise<Conversation> {
  expectMayCopy(actor, plan);
  if (plan.origin) await expectMayRead(studio, plan.origin.id, actor);
  const {
    script: { opening, turns } = { opening: "", turns: [] },
    user_model = {},
    runs_on = "drafts",
    decision_id,
    ...rest
  } = plan;
  const setup = { ...rest, runs_on };
  const snapshot = await snapshotFor(studio, setup);
  if (!snapshot.services.some((service) => service.id === setup.service_id)) {
    throw new StudioError("not_found", `There is no service with the id "${setup.service_id}".`);
  }
  personaOf(snapshot, setup);
  const title = titleFrom(turns[0]?.text ?? "");
  await createConversation(
    studio.database,
    {
      ...setup,
      id,
      title,
      author: actor.name,
      user_model,
      opening,
      script: turns,
    },
    decision_id,
  );
  return readConversation(studio.database, id);
}
