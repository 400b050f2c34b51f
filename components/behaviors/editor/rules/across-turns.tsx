import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { Checkbox } from "@/components/ui/checkbox";
import { ChipList } from "@/components/ui/chip-list";
import { Field } from "@/components/ui/field";
import { NumberField } from "@/components/ui/number-field";
import { TextField } from "@/components/ui/text-field";
import { canHappenOnce, isCriticalOverride, isOverride, isSafeguard } from "@/lib/domain/behavior";

export function AcrossTurns({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  const { exit, cooldown_turns, once_per_conversation } = content;
  const override = isOverride(content);
  const safeguard = isSafeguard(content);
  return (
    <>
      {override && (
        <p className="text-muted text-xs">
          {isCriticalOverride(content)
            ? "This is a critical override: once it fires, it holds on every turn until it is ended."
            : "This override fades as the topic moves on. With critical priority, it would hold until it is ended."}
        </p>
      )}
      <TextField
        multiline
        label="Exit condition"
        placeholder="What shows that it is over?"
        hint="A chat model judges this."
        className="min-h-8"
        value={exit.condition}
        error={errorAt("exit.condition")}
        onChange={(condition) => update({ exit: { ...exit, condition } })}
      />
      <Field
        label="Exit phrases"
        hint="With no chat model, a message like these raises a confirming question, and a plain yes ends a held override."
        error={errorAt("exit.phrases")}
      >
        {(control) => (
          <ChipList
            {...control}
            label="Exit phrases"
            placeholder="What a user might say when it is over"
            values={exit.phrases}
            onChange={(phrases) => update({ exit: { ...exit, phrases } })}
          />
        )}
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <NumberField
          label="Turn limit"
          hint={`After this many turns in a row, it ${override || safeguard ? "escalates" : "ends"}.`}
          placeholder="None"
          min={1}
          max={1000}
          value={content.turn_limit}
          onChange={(turn_limit) => update({ turn_limit })}
        />
        <NumberField
          label="Cooldown"
          hint={
            safeguard ? "Does not apply: a safeguard can always fire." : "Turns before it can start again."
          }
          placeholder="None"
          min={0}
          max={1000}
          value={cooldown_turns || null}
          onChange={(turns) => update({ cooldown_turns: turns ?? 0 })}
        />
      </div>
      {(canHappenOnce(content) || once_per_conversation) && (
        <Checkbox
          checked={once_per_conversation}
          onChange={(once) => update({ once_per_conversation: once })}
        >
          Once per conversation
          <span className="block text-faint text-xs">
            For a merge that gives a notice and need not repeat it.
          </span>
        </Checkbox>
      )}
    </>
  );
}
