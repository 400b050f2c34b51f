import type { ReactElement } from "react";
import { ChipList } from "@/components/ui/chip-list";
import { EntryList } from "@/components/ui/entry-list";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/page";
import { LostNames } from "./lost-names";
import { NameField } from "./name-field";
import { namesOf } from "./names";
import type { TabProps } from "./section-props";

const INFERENCE = "Where your app names none, one is inferred from the example phrases.";

const WORDING = {
  intents: {
    title: "Intents",
    description: `What the user wants, for a behavior's conditions to test. ${INFERENCE}`,
    noun: "Intent",
    addLabel: "Add an intent",
  },
  emotion_tiers: {
    title: "Emotion tiers",
    description: `How the user feels, from the calmest to the most upset. ${INFERENCE}`,
    noun: "Emotion tier",
    addLabel: "Add an emotion tier",
  },
};

export function LabelsSection({ list, ...props }: TabProps & { list: keyof typeof WORDING }): ReactElement {
  const { draft } = props;
  const { title, description, ...wording } = WORDING[list];
  const labels = draft.content[list];
  return (
    <Section title={title} description={description}>
      <LostNames {...props} list={list} />
      <EntryList
        {...wording}
        ordered={list === "emotion_tiers"}
        entries={labels}
        blank={{ name: "", examples: [] }}
        errorAt={(position) => draft.errorAt(`${list}[${position}]`)}
        onChange={(edited) => draft.update({ [list]: edited })}
      >
        {(label, edit, position) => (
          <div className="grid grid-cols-[9rem_minmax(0,1fr)] items-start gap-3">
            <NameField
              label={wording.noun}
              names={namesOf(labels)}
              position={position}
              onChange={(name) => edit({ name })}
            />
            <Field
              label="Example phrases"
              hint={label.examples.length === 0 ? "With none, it is never inferred." : undefined}
            >
              {(control) => (
                <ChipList
                  {...control}
                  label="Example phrases"
                  placeholder="Type a phrase and press Enter"
                  values={label.examples}
                  onChange={(examples) => edit({ examples })}
                />
              )}
            </Field>
          </div>
        )}
      </EntryList>
    </Section>
  );
}
