import type { ReactElement } from "react";
import { ChipList } from "@/components/ui/chip-list";
import { Section } from "@/components/ui/page";
import { Disclosure } from "./disclosure";
import type { EditorProps } from "./editor-props";

export function TriggersSection({ draft }: EditorProps): ReactElement {
  const { content, update, errorAt } = draft;
  const triggerError = errorAt("conversation_triggers");
  const counterError = errorAt("counter_examples");
  return (
    <Section
      title={`Triggers (${content.conversation_triggers.length})`}
      description="What a user might say. They match by meaning, so vary the words."
    >
      <ChipList
        label="Triggers"
        placeholder="Type one and press Enter, or paste a list"
        aria-invalid={triggerError !== undefined}
        values={content.conversation_triggers}
        onChange={(conversation_triggers) => update({ conversation_triggers })}
      />
      {triggerError && <p className="text-danger text-xs">{triggerError}</p>}
      <Disclosure
        title={`Counter-examples (${content.counter_examples.length})`}
        summary="Messages that should not fire it"
        reveal={counterError !== undefined}
        className="text-xs"
      >
        <div className="text-sm">
          <ChipList
            label="Counter-examples"
            placeholder="Something that sounds alike but means something else"
            aria-invalid={counterError !== undefined}
            values={content.counter_examples}
            onChange={(counter_examples) => update({ counter_examples })}
          />
        </div>
        {counterError && <p className="text-danger">{counterError}</p>}
      </Disclosure>
    </Section>
  );
}
