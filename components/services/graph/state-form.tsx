import type { ReactElement } from "react";
import { TurnPolicyFields } from "@/components/services/conduct/turn-policy-fields";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChoiceField } from "@/components/ui/choice-field";
import { EntryList } from "@/components/ui/entry-list";
import { nameOptions } from "@/components/ui/options";
import { TextField } from "@/components/ui/text-field";
import type { State } from "@/lib/domain/graph";
import { LostNames } from "../lost-names";
import { NameField } from "../name-field";
import { namesOf, withStates } from "../names";
import { Part } from "../part";
import type { TabProps } from "../section-props";
import { TextLines } from "../text-lines";
import { reachableStates } from "./reachable";

interface StateFormProps extends TabProps {
  state: State;
  position: number;
  isNew: boolean;
}

export function StateForm({ draft, behaviors, state, position, isNew }: StateFormProps): ReactElement {
  const service = draft.content;
  const { states } = service.graph;
  const names = namesOf(states);
  const errorAt = (field: string): string | undefined => draft.errorAt(`graph.states[${position}].${field}`);
  const edit = (change: Partial<State>): void =>
    draft.update(withStates(service, states.with(position, { ...state, ...change })));
  const addable = service.tools.filter((tool) => !tool.offered_by_default || state.tools.includes(tool.name));
  const tools = nameOptions(namesOf(addable), state.tools);

  return (
    <>
      <NameField
        label="State name"
        names={names}
        position={position}
        autoFocus={isNew}
        hint={
          reachableStates(states).has(state.name)
            ? undefined
            : "No exits lead here from the start, so only your app can set this state."
        }
        error={errorAt("name")}
        onChange={(name) => edit({ name })}
      />
      <LostNames draft={draft} behaviors={behaviors} list="states" />
      <TextField
        multiline
        label="Objective"
        placeholder="What the agent tries to achieve here"
        className="min-h-8"
        value={state.objective}
        error={errorAt("objective")}
        onChange={(objective) => edit({ objective })}
      />
      <Part title="Exits" hint="A chat model takes one when its condition holds.">
        <EntryList
          noun="Exit"
          addLabel="Add an exit"
          entries={state.exits}
          blank={{ to: "", condition: "" }}
          errorAt={(exit) =>
            errorAt(`exits[${exit}].to`) ? "Choose where it goes." : errorAt(`exits[${exit}]`)
          }
          onChange={(exits) => edit({ exits })}
        >
          {(exit, editExit) => (
            <div className="grid grid-cols-[10rem_minmax(0,1fr)] items-start gap-3">
              <ChoiceField
                label="Go to"
                none="Choose…"
                options={nameOptions(
                  names.filter((name) => name !== state.name || name === exit.to),
                  [exit.to],
                )}
                value={exit.to || null}
                onChange={(to) => editExit({ to: to ?? "" })}
              />
              <TextField
                multiline
                label="When"
                className="min-h-8"
                value={exit.condition}
                onChange={(condition) => editExit({ condition })}
              />
            </div>
          )}
        </EntryList>
      </Part>
      <Part title="Guidelines" hint="For this state only. An override can displace them.">
        <TextLines
          label="State guidelines"
          lines={state.guidelines}
          errorAt={(line) => errorAt(`guidelines[${line}]`)}
          onChange={(guidelines) => edit({ guidelines })}
        />
      </Part>
      <Part
        title="Extra tools"
        hint={
          tools.length > 0 ? "Beside those offered by default." : "Tools that are off by default appear here."
        }
      >
        <CheckboxGroup
          hideLabel
          label="Extra tools"
          options={tools}
          values={state.tools}
          onChange={(chosen) => edit({ tools: chosen })}
        />
      </Part>
      <TurnPolicyFields
        policy={state.turn_policy}
        defaults={service.turn_policy}
        onChange={(turn_policy) => edit({ turn_policy })}
      />
    </>
  );
}
