import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { useItemStates } from "@/components/drafts/submitting/review-data";
import { Checkbox } from "@/components/ui/checkbox";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChipList } from "@/components/ui/chip-list";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { isSafeguard } from "@/lib/domain/behavior";
import { listed } from "@/lib/domain/display";
import type { TabProps } from "./section-props";

export function ReviewSection({ draft, behaviors }: TabProps): ReactElement {
  const { review } = draft.content;
  const inUse = [...new Set(behaviors.flatMap(({ content }) => content.tags.domain || []))].sort();
  return (
    <Section
      title="What needs review"
      explain={["Protected", "Merge"]}
      description="Safeguards, overrides, fixed replies and tool changes always do. Other merges go live on passing checks, unless you ask for more here."
    >
      <Checkbox
        checked={review.everything}
        onChange={(everything) => draft.update({ review: { ...review, everything } })}
      >
        Review everything on this service
      </Checkbox>
      {!review.everything && (
        <Field
          label="Domains to review"
          hint={inUse.length > 0 && `In use here: ${inUse.join(", ")}.`}
          error={draft.errorAt("review")}
        >
          {(control) => (
            <ChipList
              {...control}
              label="Domains to review"
              placeholder="Type a domain and press Enter"
              values={review.domains}
              onChange={(domains) => draft.update({ review: { ...review, domains } })}
            />
          )}
        </Field>
      )}
    </Section>
  );
}

export function RequiredSafeguardsSection({ draft, behaviors }: TabProps): ReactElement {
  const { required_safeguards: required } = draft.content;
  const all = useWorkspace().data?.behaviors ?? [];
  const states = useItemStates().data;
  const nameOf = (id: string): string => all.find((one) => one.id === id)?.content.name ?? id;
  const isLive = states?.items.some(
    (item) => item.kind === "services" && item.id === draft.saved.id && item.live_version !== null,
  );
  const inherited = isLive ? [] : (states?.inherited_safeguards ?? []);
  const running = behaviors.filter(({ content }) => isSafeguard(content)).map(({ id }) => id);
  const options = [
    ...new Set([...draft.saved.content.required_safeguards, ...required, ...running, ...inherited]),
  ].map((id) => ({
    value: id,
    label: nameOf(id) + (running.includes(id) ? "" : " (does not run here as a safeguard)"),
  }));
  return (
    <Section
      title="Required safeguards"
      explain={["Safeguard", "Change"]}
      description="No change can be published that leaves one of these off this service."
    >
      {inherited.length > 0 && (
        <Notice>
          Every live service requires {listed(inherited.map(nameOf))}, so a new one has to as well. Add this
          service to each of them before you publish it.
        </Notice>
      )}
      {options.length === 0 ? (
        <p className="text-muted">No safeguard runs on this service yet.</p>
      ) : (
        <div className="[&>fieldset]:flex-col">
          <CheckboxGroup
            hideLabel
            label="Required safeguards"
            options={options}
            values={required}
            onChange={(required_safeguards) => draft.update({ required_safeguards })}
          />
        </div>
      )}
    </Section>
  );
}
