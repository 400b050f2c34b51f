import type { ReactElement } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { useModelStatus } from "@/components/data/status";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { withThreshold } from "@/lib/domain/edits";

export function ThresholdSection({ draft }: EditorProps): ReactElement {
  const { threshold, threshold_model } = draft.content;
  const model = useModelStatus().data?.embedding_model ?? threshold_model;
  const stale = threshold !== null && threshold_model !== model;
  const error = draft.errorAt("threshold");
  const set = (value: number | null): void => draft.update(withThreshold(draft.content, value, model));

  return (
    <Disclosure
      title="Threshold"
      summary={threshold === null ? "Same as the service" : `${threshold}${stale ? ", stale" : ""}`}
      reveal={stale || error !== undefined}
      className="border-b px-5 py-3"
    >
      <Field
        label="Own threshold"
        hint="How sure the studio must be before it fires, from 0 to 1. A lower one fires more often. Leave it empty to use the service's."
        error={error}
      >
        {(control) => (
          <Input
            {...control}
            type="number"
            min={0}
            max={1}
            step={0.01}
            className="w-28"
            value={threshold ?? ""}
            onChange={({ target }) => set(target.value ? target.valueAsNumber : null)}
          />
        )}
      </Field>
      {stale && (
        <Notice
          tone="warning"
          title="This threshold is stale"
          actions={
            <Button size="sm" onClick={() => draft.update({ threshold_model: model })}>
              Use it anyway
            </Button>
          }
        >
          It was set for {threshold_model}. The studio now uses {model}, so an automatic one stands in.
        </Notice>
      )}
    </Disclosure>
  );
}
