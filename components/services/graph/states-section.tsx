import { CircleAlert, Flag, Plus, Trash2 } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { isSame } from "@/components/drafts/field-changes";
import { Button } from "@/components/ui/button";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { offerUndo } from "@/components/ui/offer-undo";
import { Section } from "@/components/ui/page";
import { TextField } from "@/components/ui/text-field";
import { isSameName } from "@/lib/domain/fields";
import { type State, stateSchema } from "@/lib/domain/graph";
import { LostNames } from "../lost-names";
import { withStates } from "../names";
import type { SectionProps, TabProps } from "../section-props";
import { FiringSection } from "./firing-section";
import { StateForm } from "./state-form";
import { useChosenState } from "./use-chosen-state";

const REMOVAL_TOAST = "state-removed";

function newState(states: readonly State[], number = states.length + 1): State {
  const name = `state-${number}`;
  const taken = states.some((other) => isSameName(other.name, name));
  return taken ? newState(states, number + 1) : stateSchema.parse({ name });
}

export function StatesSection({ draft, behaviors }: TabProps): ReactElement {
  const { graph } = draft.content;
  const { states } = graph;
  const [chosen, choose] = useChosenState(states.length);
  const [added, setAdded] = useState<string>();
  const latest = useRef(graph);
  latest.current = graph;
  const state = states[chosen];
  // Once this tab is closed, Undo could no longer tell whether the states have changed.
  useEffect(() => () => void toast.dismiss(REMOVAL_TOAST), []);

  function change(edited: State[], position: number): State[] {
    const patch = withStates(draft.content, edited);
    draft.update(patch);
    choose(position);
    return patch.graph.states;
  }

  function add(): void {
    const fresh = newState(states);
    setAdded(fresh.name);
    change([...states, fresh], states.length);
  }

  function remove({ name }: State): void {
    const left = change(states.toSpliced(chosen, 1), Math.max(0, chosen - 1));
    function undo(): void {
      if (!isSame(latest.current.states, left)) return void toast("The states have been edited since.");
      draft.update({ graph: { ...latest.current, states } });
      choose(chosen);
    }
    offerUndo(`Removed ${name} and the exits to it`, undo, REMOVAL_TOAST);
  }

  const actionsOn = (one: State): MenuItem[] => [
    ...(chosen > 0
      ? [
          {
            label: "Start here",
            icon: Flag,
            onSelect: () => change([one, ...states.toSpliced(chosen, 1)], 0),
          },
        ]
      : []),
    { label: "Remove the state", icon: Trash2, danger: true, onSelect: () => remove(one) },
  ];

  return (
    <>
      <Section
        title="States"
        description="The stages of a conversation, which begins in the first."
        actions={
          <Button size="sm" icon={Plus} onClick={add}>
            Add a state
          </Button>
        }
      >
        {state && (
          <div className="flex items-start justify-between gap-2">
            <ol aria-label="States" className="flex min-w-0 flex-wrap gap-1">
              {states.map(({ name }, position) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a state's name changes as it is typed
                <li key={position} className="flex max-w-full">
                  <Button
                    size="sm"
                    aria-pressed={position === chosen}
                    icon={draft.errorAt(`graph.states[${position}]`) ? CircleAlert : undefined}
                    className="max-w-56 aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent [&>svg]:text-danger"
                    onClick={() => choose(position)}
                  >
                    <span className="truncate">{name}</span>
                  </Button>
                </li>
              ))}
            </ol>
            <Menu label={`More for ${state.name}`} items={actionsOn(state)} />
          </div>
        )}
        {state ? (
          <StateForm
            key={chosen}
            behaviors={behaviors}
            draft={draft}
            state={state}
            position={chosen}
            isNew={state.name === added}
          />
        ) : (
          <p className="text-faint">
            States are optional. Without them, the agent works the same way throughout.
          </p>
        )}
        {!state && <LostNames draft={draft} behaviors={behaviors} list="states" />}
      </Section>
      {state && <FiringSection state={state.name} behaviors={behaviors} />}
    </>
  );
}

export function GraphSection({ draft }: SectionProps): ReactElement {
  const { graph } = draft.content;
  return (
    <Section
      title="Context graph"
      description="The course that a conversation usually takes. No behavior displaces it."
    >
      <TextField
        label="Graph name"
        value={graph.name}
        error={draft.errorAt("graph.name")}
        onChange={(name) => draft.update({ graph: { ...graph, name } })}
      />
      <TextField
        label="Graph description"
        multiline
        value={graph.description}
        error={draft.errorAt("graph.description")}
        onChange={(description) => draft.update({ graph: { ...graph, description } })}
      />
    </Section>
  );
}
