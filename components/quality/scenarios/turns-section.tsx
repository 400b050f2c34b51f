import type { ReactElement } from "react";
import { withValueAt } from "@/components/drafts/field-changes";
import type { Draft } from "@/components/drafts/use-draft";
import type { Choices } from "@/components/playground/to-scenario/choices";
import { ExpectationFields } from "@/components/playground/to-scenario/expectation-fields";
import { Checkbox } from "@/components/ui/checkbox";
import { Disclosure } from "@/components/ui/disclosure";
import { EntryList } from "@/components/ui/entry-list";
import { Section } from "@/components/ui/page";
import { TextField } from "@/components/ui/text-field";
import { counted } from "@/lib/domain/display";
import { expectationsSchema, type Scenario, type ScenarioTurn } from "@/lib/domain/scenario";
import { TurnSignals } from "./turn-signals";

export const BLANK_TURN: ScenarioTurn = { text: "", signals: {}, expect: expectationsSchema.parse({}) };

function describeExtras({ reply, signals }: ScenarioTurn): string {
  const count = Object.keys(signals).length;
  return [count > 0 && counted(count, "signal"), reply && `“${reply}”`].filter(Boolean).join(", ");
}

export function TurnsSection({ draft, choices }: { draft: Draft<Scenario>; choices: Choices }): ReactElement {
  const { content, update, errorAt } = draft;

  function setField(
    turn: ScenarioTurn,
    position: number,
    field: "reply" | "later",
    value: string | boolean,
  ): void {
    update({ turns: content.turns.with(position, withValueAt(turn, [field], value || undefined)) });
  }

  return (
    <Section
      title="Conversation"
      explain={["Scenario", "Candidate pool", "Merge", "Override"]}
      description="What the user says, and what should happen on each turn."
    >
      <Disclosure
        title="The agent speaks first"
        summary={content.opening}
        reveal={errorAt("opening") !== undefined}
        className="text-xs"
      >
        <div className="text-sm">
          <TextField
            multiline
            label="Opening"
            value={content.opening}
            error={errorAt("opening")}
            onChange={(opening) => update({ opening })}
          />
        </div>
      </Disclosure>
      <EntryList
        ordered
        noun="Turn"
        addLabel="Add a turn"
        entries={content.turns}
        blank={BLANK_TURN}
        errorAt={(position) => errorAt(`turns[${position}]`)}
        onChange={(turns) => update({ turns })}
      >
        {(turn, edit, position) => (
          <>
            {(turn.later || (position > 0 && choices.remembers)) && (
              <Checkbox
                checked={turn.later === true}
                onChange={(later) => setField(turn, position, "later", later)}
              >
                Come back later: a new conversation, with what was remembered
              </Checkbox>
            )}
            <TextField
              multiline
              label={`${position + 1}. The user says`}
              value={turn.text}
              onChange={(text) => edit({ text })}
            />
            <ExpectationFields
              choices={choices}
              expect={turn.expect}
              onChange={(expect) => edit({ expect })}
            />
            <Disclosure title="Signals and scripted reply" summary={describeExtras(turn)} className="text-xs">
              <div className="flex flex-col gap-2 text-sm">
                <TurnSignals
                  choices={choices}
                  signals={turn.signals}
                  onChange={(signals) => edit({ signals })}
                />
                <TextField
                  multiline
                  label="The agent then says"
                  hint="Later turns see this. Reply checks do not."
                  value={turn.reply ?? ""}
                  onChange={(reply) => setField(turn, position, "reply", reply)}
                />
              </div>
            </Disclosure>
          </>
        )}
      </EntryList>
    </Section>
  );
}
