import type { ComponentProps, ReactElement } from "react";
import { useModelStatus } from "@/components/data/status";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { NumberInput } from "@/components/ui/number-input";
import { Section } from "@/components/ui/page";
import { type Matching, matchingSchema } from "@/lib/domain/service";
import { hasThresholds, SERVICE_THRESHOLDS } from "@/lib/domain/stale-thresholds";
import type { SectionProps } from "./section-props";

const DEFAULTS = matchingSchema.parse({});

const COUNTS = [
  { name: "pool_size", label: "Pool size", hint: "Candidates a turn, besides safeguards." },
  { name: "max_merges", label: "Behaviors at once", hint: "How many may apply, besides safeguards." },
  { name: "carry_turns", label: "Carry-over turns", hint: "How long one stays a candidate." },
] as const;

const THRESHOLDS: Record<(typeof SERVICE_THRESHOLDS)[number], { label: string; hint: string }> = {
  floor: { label: "Floor", hint: "The score, from 0 to 1, that makes a behavior a candidate." },
  threshold: { label: "Threshold", hint: "The confidence, from 0 to 1, at which it applies." },
  safeguard_floor: { label: "Safeguard floor", hint: "The floor for safeguards." },
  safeguard_threshold: { label: "Safeguard threshold", hint: "Lower misses less, with more false alarms." },
  switch_threshold: {
    label: "Stay on topic until",
    hint: "For long tasks: the last turn's merge stays until another reaches this confidence. Blank lets it fade.",
  },
};

const MARGIN = { label: "Margin to change topic", hint: "By how much the other must also beat it." };

const AUTOMATIC = Object.fromEntries(SERVICE_THRESHOLDS.map((name) => [name, null]));

export function MatchingSection({ draft }: SectionProps): ReactElement {
  const { matching } = draft.content;
  const model = useModelStatus().data?.embedding_model;
  const stale = model !== undefined && hasThresholds(matching) && matching.threshold_model !== model;
  const edit = (change: Partial<Matching>): void => draft.update({ matching: { ...matching, ...change } });
  const fraction = (
    name: keyof typeof THRESHOLDS | "switch_margin",
    words: typeof MARGIN,
    input: Omit<ComponentProps<typeof NumberInput>, "value">,
  ): ReactElement => (
    <Field key={name} {...words} error={draft.errorAt(`matching.${name}`) && "Enter a number from 0 to 1."}>
      {(control) => (
        <NumberInput {...control} {...input} min={0} max={1} step={0.01} value={matching[name]} />
      )}
    </Field>
  );
  return (
    <Section
      title="Matching"
      explain={["Score", "Candidate pool", "Confidence", "Threshold", "Local selector", "Carried over"]}
      description="How behaviors are picked. The automatic values suit most services."
    >
      <Disclosure
        title="Set them yourself"
        summary={hasThresholds(matching) && "Some thresholds are set"}
        reveal={stale || draft.errorAt("matching") !== undefined}
      >
        <div className="grid grid-cols-3 gap-3">
          {COUNTS.map(({ name, label, hint }) => {
            const { minValue, maxValue } = matchingSchema.shape[name].unwrap();
            const error =
              draft.errorAt(`matching.${name}`) && `Enter a whole number from ${minValue} to ${maxValue}.`;
            return (
              <Field key={name} label={label} hint={hint} error={error}>
                {(control) => (
                  <NumberInput
                    {...control}
                    min={minValue ?? undefined}
                    max={maxValue ?? undefined}
                    placeholder={String(DEFAULTS[name])}
                    value={matching[name]}
                    onChange={(count) => edit({ [name]: count ?? DEFAULTS[name] })}
                  />
                )}
              </Field>
            );
          })}
        </div>
        <Checkbox
          checked={matching.skip_model_when_sure}
          onChange={(skip_model_when_sure) => edit({ skip_model_when_sure })}
        >
          Skip the chat model when the local selector is sure and no safeguard is near
        </Checkbox>
        {stale && (
          <Notice tone="warning" title="These thresholds are stale">
            They were set for {matching.threshold_model}, so automatic values stand in.
            <div className="mt-2 mb-1 flex flex-wrap gap-2">
              <Button size="sm" onClick={() => edit({ ...AUTOMATIC, threshold_model: model })}>
                Clear them
              </Button>
              <Button size="sm" onClick={() => edit({ threshold_model: model })}>
                Use them with the current model
              </Button>
            </div>
          </Notice>
        )}
        <div className="grid grid-cols-2 gap-3">
          {SERVICE_THRESHOLDS.map((name) =>
            fraction(name, THRESHOLDS[name], {
              placeholder: name === "switch_threshold" ? "Off" : "Automatic",
              // They all share one model, so editing one would quietly bring the other stale ones back.
              disabled: stale || model === undefined,
              onChange: (value) => edit({ [name]: value, threshold_model: model }),
            }),
          )}
          {matching.switch_threshold !== null &&
            fraction("switch_margin", MARGIN, {
              onChange: (margin) => edit({ switch_margin: margin ?? DEFAULTS.switch_margin }),
            })}
        </div>
      </Disclosure>
    </Section>
  );
}
