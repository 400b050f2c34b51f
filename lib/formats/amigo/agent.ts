import { z } from "zod";
import { linesSchema, nameSchema, noteSchema, text } from "@/lib/domain/fields";
import { LIMITS } from "@/lib/domain/limits";
import type { Notes } from "../report";

export const agentSchema = z.object({
  name: nameSchema.optional(),
  agent_name: nameSchema.optional(),
  identity: z
    .object({
      name: noteSchema,
      role: noteSchema,
      developed_by: noteSchema,
      default_spoken_language: noteSchema,
    })
    .prefault({}),
  background: text(LIMITS.instruction).default(""),
  behaviors: linesSchema,
  communication_patterns: linesSchema,
});
export type Agent = z.infer<typeof agentSchema>;

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

function languageName(code: string): string {
  return /^[a-z]{2,3}$/i.test(code) ? (LANGUAGES.of(code) ?? code) : code;
}

/** The fields of a service that an agent gives. */
export function fromAgent(agent: Agent, notes: Notes): object {
  const { name, role, developed_by, default_spoken_language: language } = agent.identity;
  const identity = [
    name && `You are ${name}.`,
    role && `Your role: ${role}.`,
    developed_by && `You were developed by ${developed_by}.`,
    language && `Your default language is ${languageName(language)}.`,
  ];
  for (const field of ["behaviors", "communication_patterns"] as const) {
    if (agent[field].length > 0) notes.changed(field, "always apply, so they become operational guidelines.");
  }
  return {
    identity: identity.filter(Boolean).join(" ").replaceAll("..", "."),
    background: agent.background,
    operational_guidelines: [...agent.behaviors, ...agent.communication_patterns],
  };
}
