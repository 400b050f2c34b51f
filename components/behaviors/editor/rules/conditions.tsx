import type { ReactElement } from "react";
import { appliedServices, type EditorProps } from "@/components/behaviors/editor-props";
import { EntryList } from "@/components/ui/entry-list";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { type Behavior, hasTriggers, isSafeguard } from "@/lib/domain/behavior";
import {
  type Condition,
  conditionSchema,
  describeCondition,
  mapBehaviors,
  type Subject,
  testsMemories,
  testsTier,
} from "@/lib/domain/conditions";
import type { Service } from "@/lib/domain/service";
import { inUse, type Workspace } from "@/lib/domain/snapshot";
import { ConditionRow } from "./condition-row";
import { useUserFields } from "./use-user-fields";

export const BLANK_CONDITION = conditionSchema.parse({ on: "state" });

function namesFor(subject: Subject, { graph, intents, emotion_tiers }: Service): string[] {
  const defined: Partial<Record<Subject, { name: string }[]>> = {
    state: graph.states,
    intent: intents,
    emotion: emotion_tiers,
  };
  return (defined[subject] ?? []).map(({ name }) => name);
}

function isComplete({ on, field, is, values }: Condition): boolean {
  const needsField = on === "user" || on === "variable";
  return (!needsField || field.trim() !== "") && (is === "known" || values.length > 0);
}

/** Every fact that a behavior remembers, or that a persona comes with. */
function factsIn({ behaviors, personas }: Workspace): string[] {
  const given = inUse(personas).flatMap(({ content }) => [content.user_model.memories].flat());
  const facts = [...inUse(behaviors).flatMap(({ content }) => content.action.remember ?? []), ...given];
  return [...new Set(facts)].filter((fact) => typeof fact === "string");
}

function sentence(behavior: Behavior, { behaviors }: Workspace): string {
  const { match, rules } = behavior.conditions;
  if (rules.length === 0) return "With no condition, the triggers decide alone.";
  if (!rules.every(isComplete)) return "Finish or remove each condition.";
  const nameOf = (id: string): string => behaviors.find((other) => other.id === id)?.content.name ?? id;
  const joined = rules
    .map((rule) => describeCondition(mapBehaviors(rule, nameOf)))
    .join(match === "all" ? ", and " : ", or ");
  if (hasTriggers(behavior)) return `The triggers count only when ${joined}.`;
  return behavior.alongside
    ? `It joins the others only when ${joined}.`
    : `With no triggers, it applies whenever ${joined}.`;
}

export function Conditions(props: EditorProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  const { conditions } = content;
  const services = appliedServices(props);
  const userFields = useUserFields();
  const { workspace } = props;
  const behaviors = inUse(workspace.behaviors)
    .filter((other) => services.some(({ id }) => other.content.applied_to_services.includes(id)))
    .map(({ id, content: { name } }) => ({ value: id, label: name }));
  return (
    <>
      {conditions.rules.length > 1 && (
        <Select
          aria-label="How the conditions combine"
          className="self-start"
          options={optionsOf({ all: "All of these must hold", any: "Any of these is enough" })}
          value={conditions.match}
          onChange={(match) => update({ conditions: { ...conditions, match } })}
        />
      )}
      <EntryList
        noun="Condition"
        addLabel="Add a condition"
        entries={conditions.rules}
        blank={BLANK_CONDITION}
        errorAt={(position) => errorAt(`conditions.rules[${position}]`)}
        onChange={(rules) => update({ conditions: { ...conditions, rules } })}
      >
        {(rule, edit) => (
          <>
            <ConditionRow
              rule={rule}
              names={
                testsMemories(rule)
                  ? factsIn(workspace)
                  : services.flatMap((service) => namesFor(rule.on, service.content))
              }
              behaviors={behaviors}
              userFields={userFields}
              onChange={edit}
            />
            {isSafeguard(content) && testsTier(rule) && (
              <p className="text-warning text-xs">
                This is a safeguard, so a condition on the user's tier does not apply. It protects everyone.
              </p>
            )}
          </>
        )}
      </EntryList>
      <p aria-live="polite" className="wrap-anywhere text-muted text-xs">
        {sentence(content, workspace)}
        {isSafeguard(content) && " A signal that is not known never keeps a safeguard out."}
      </p>
    </>
  );
}
