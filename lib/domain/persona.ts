import { z } from "zod";
import { nameSchema, noteSchema } from "./fields";
import { LIMITS } from "./limits";

/** What the caller knows about the user. Any field is allowed; values are always treated as data. */
export const userModelSchema = z
  .record(z.string(), z.unknown())
  .refine(
    (userModel) => JSON.stringify(userModel).length <= LIMITS.message,
    `is longer than ${LIMITS.message.toLocaleString("en")} characters`,
  );
export type UserModel = z.infer<typeof userModelSchema>;

/** The fields that every workspace offers to `{{user.…}}` templates. */
export const USER_MODEL_FIELDS = {
  name: "What the user likes to be called",
  tier: "Subscription tier, such as free or premium",
  location: "Country or region",
  language: "Preferred language",
  preferences: "Stated preferences",
  history: "Relevant history",
  memories: "Facts remembered from earlier conversations",
} as const;

export const personaSchema = z.strictObject({
  name: nameSchema,
  description: noteSchema,
  user_model: userModelSchema.default({}),
  is_archived: z.boolean().default(false),
});
export type Persona = z.infer<typeof personaSchema>;
