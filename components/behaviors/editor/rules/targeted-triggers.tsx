import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { useModelStatus } from "@/components/data/status";
import { ChipList } from "@/components/ui/chip-list";
import { EntryList } from "@/components/ui/entry-list";
import { NumberInput } from "@/components/ui/number-input";
import { type TargetedTrigger, targetedTriggerSchema } from "@/lib/domain/triggers";
import { TargetFields } from "./target-fields";

export const BLANK_TARGETED_TRIGGER = targetedTriggerSchema.parse({ target: "agent_reply" });

export function TargetedTriggers({ draft }: EditorProps): ReactElement {
  const { content } = draft;
  const model = useModelStatus().data?.embedding_model ?? content.threshold_model;
  // A behavior's thresholds share one model, so renewing it for one would quietly bring stale ones back.
  const hasThresholds = [content, ...content.targeted_triggers].some(({ threshold }) => threshold !== null);

  function change(targeted_triggers: TargetedTrigger[]): void {
    const isFirstThreshold = !hasThresholds && targeted_triggers.some(({ threshold }) => threshold !== null);
    draft.update({ targeted_triggers, threshold_model: isFirstThreshold ? model : content.threshold_model });
  }

  return (
    <EntryList
      noun="Targeted trigger"
      addLabel="Add a targeted trigger"
      entries={content.targeted_triggers}
      blank={BLANK_TARGETED_TRIGGER}
      errorAt={(position) => draft.errorAt(`targeted_triggers[${position}]`)}
      onChange={change}
    >
      {(trigger, edit) => (
        <>
          <div className="flex flex-wrap items-center gap-2">
            When
            <TargetFields aim={trigger} onChange={edit} />
            is like
          </div>
          <ChipList
            label="Phrases"
            placeholder="Type a phrase and press Enter"
            values={trigger.phrases}
            onChange={(phrases) => edit({ phrases })}
          />
          <div className="flex flex-wrap items-center gap-2">
            with a score of at least
            <NumberInput
              aria-label="Score to reach"
              placeholder="the behavior's"
              min={0}
              max={1}
              step={0.01}
              className="w-36"
              value={trigger.threshold}
              onChange={(threshold) => edit({ threshold })}
            />
          </div>
          {trigger.threshold !== null && content.threshold_model !== model && (
            <p className="text-warning text-xs">
              Stale: this score was set for {content.threshold_model}. Clear this behavior's scores, then
              enter them again.
            </p>
          )}
        </>
      )}
    </EntryList>
  );
}
