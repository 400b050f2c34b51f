import type { Behavior } from "@/lib/domain/behavior";
import { USER_MODEL_FIELDS } from "@/lib/domain/persona";
import { inUse } from "@/lib/domain/snapshot";
import { lookUp } from "@/lib/engine";
import { type Check, eachBehavior, quoting } from "../check";
import type { Checked } from "../scope";

function knownModels({ personas = [] }: Checked): object[] {
  return [USER_MODEL_FIELDS, ...inUse(personas).map(({ content }) => content.user_model)];
}

export function unknownFieldsOf({ conditions }: Behavior, checked: Checked): string[] {
  const tested = conditions.rules.flatMap(({ on, field }) => (on === "user" && field !== "" ? field : []));
  return [...new Set(tested)].filter(
    (field) =>
      !checked.sent_fields?.includes(field) &&
      knownModels(checked).every((model) => lookUp(model, field) === undefined),
  );
}

export const unknownUserField: Check = {
  id: "unknown-user-field",
  severity: "advisory",
  title: "Condition on an unknown user field",
  why: "Unless your app sends a field of exactly this name, the condition never sees a value.",
  find: eachBehavior((behavior, { snapshot }) => {
    const known = new Set(knownModels(snapshot).flatMap(Object.keys));
    return quoting(unknownFieldsOf(behavior, snapshot), {
      field: "conditions",
      problem: "It tests a user field that is not a standard one, and that no persona or recent turn has.",
      remedy: `Choose from: ${[...known].join(", ")}. If your app does send it, add it to a persona, so that you can try it.`,
    });
  }),
};
