import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useId } from "react";
import { useUserFields } from "@/components/behaviors/editor/rules/use-user-fields";
import { api, call } from "@/components/data/api";
import { Checkbox } from "@/components/ui/checkbox";
import { CheckboxGroup } from "@/components/ui/checkbox-group";
import { ChipList } from "@/components/ui/chip-list";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { NumberField } from "@/components/ui/number-field";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { listed } from "@/lib/domain/display";
import {
  type Audience,
  audienceSchema,
  GUARDABLE,
  type Guard,
  guardSchema,
  measureName,
  outcomeMeasure,
  shareSchema,
} from "@/lib/domain/rollout";
import type { Preflight } from "@/lib/shipping/releases/preflight";
import type { RolloutPlan } from "@/lib/shipping/releases/rollout-plan";
import { describeLeftBehind } from "./rollout-notice";

/** Who a release goes to, as the form holds it. */
export interface Reach {
  to: "everyone" | "share" | "audience";
  share: number | null;
  audience: Audience;
  guard: Guard;
}

const FIRST_SHARES = { everyone: 100, share: 10, audience: 100 };
const OPTIONS = optionsOf<Reach["to"]>({
  everyone: "Everyone",
  share: "A share of conversations",
  audience: "An audience, by a field of the user model",
});

export function reachOf(to: Reach["to"]): Reach {
  return { to, share: FIRST_SHARES[to], audience: { field: "", values: [] }, guard: guardSchema.parse({}) };
}

/** Undefined while the form is incomplete. */
export function planOf({ to, share: typed, audience: named, guard }: Reach): RolloutPlan | undefined {
  const share = shareSchema.safeParse(typed).data;
  const audience = to === "audience" ? audienceSchema.safeParse(named).data : null;
  if (!share || audience === undefined || (to === "share" && share === 100)) return undefined;
  return { share, audience, guard };
}

function AudienceFields({
  audience,
  onChange,
}: {
  audience: Audience;
  onChange: (audience: Audience) => void;
}): ReactElement {
  const fieldsId = useId();
  return (
    <div className="grid grid-cols-[9rem_minmax(0,1fr)] gap-3">
      <Field label="Users whose">
        {(control) => (
          <Input
            {...control}
            list={fieldsId}
            placeholder="location"
            spellCheck={false}
            value={audience.field}
            onChange={({ target }) => onChange({ ...audience, field: target.value })}
          />
        )}
      </Field>
      <Field label="Is one of">
        {(control) => (
          <ChipList
            {...control}
            label="Is one of"
            placeholder="Type a value and press Enter"
            values={audience.values}
            onChange={(values) => onChange({ ...audience, values })}
          />
        )}
      </Field>
      <datalist id={fieldsId}>
        {useUserFields().map((field) => (
          <option key={field} value={field} />
        ))}
      </datalist>
    </div>
  );
}

export function describeGuard({ measures, ends }: Guard, protects: boolean): string {
  if (measures.length === 0) return "It watches nothing.";
  return `${ends && !protects ? "Ends" : "Pauses"} it if clearly worse on ${listed(measures.map(measureName)).toLowerCase()}.`;
}

function GuardFields({
  guard,
  protects,
  onChange,
}: {
  guard: Guard;
  protects: boolean;
  onChange: (guard: Guard) => void;
}): ReactElement {
  const outcomes = useQuery({ queryKey: ["outcomes"], queryFn: () => call(api.rollouts.outcomes.$get()) });
  const measures = [...GUARDABLE, ...(outcomes.data ?? []).map(outcomeMeasure)];
  return (
    <Disclosure title="Guard" summary={describeGuard(guard, protects)}>
      <CheckboxGroup
        label="Stop widening, and tell people, when it is clearly worse on"
        options={measures.map((value) => ({ value, label: measureName(value) }))}
        values={guard.measures}
        onChange={(chosen) => onChange({ ...guard, measures: chosen })}
      />
      <Checkbox
        checked={guard.ends && !protects}
        disabled={protects}
        onChange={(ends) => onChange({ ...guard, ends })}
      >
        Then end the rollout without waiting for a person{protects && ". Never for a change to a safeguard."}
      </Checkbox>
    </Disclosure>
  );
}

interface ReachFieldsProps {
  reach: Reach;
  preflight: Preflight | undefined;
  onChange: (reach: Reach) => void;
}

export function ReachFields({ reach, preflight, onChange }: ReachFieldsProps): ReactElement {
  const { to, share, audience, guard } = reach;
  const gained = preflight?.safeguards_gained ?? [];
  const plan = planOf(reach);
  const hint = to === "everyone" ? undefined : "The rest stay on the live release, and the two are compared.";
  return (
    <>
      <div className="flex gap-3">
        <Field label="Publish to" hint={hint} className="flex-1">
          {(control) => (
            <Select
              {...control}
              options={OPTIONS}
              value={to}
              onChange={(next) => onChange({ ...reach, to: next, share: FIRST_SHARES[next] })}
            />
          )}
        </Field>
        {to !== "everyone" && (
          <div className="w-28">
            <NumberField
              label="Share, in %"
              placeholder=""
              min={1}
              max={to === "share" ? 99 : 100}
              value={share}
              onChange={(typed) => onChange({ ...reach, share: typed })}
            />
          </div>
        )}
      </div>
      {to === "audience" && (
        <AudienceFields audience={audience} onChange={(next) => onChange({ ...reach, audience: next })} />
      )}
      {to !== "everyone" && (
        <>
          <GuardFields
            guard={guard}
            protects={gained.length > 0}
            onChange={(next) => onChange({ ...reach, guard: next })}
          />
          {preflight?.unsplittable && <Notice tone="danger">{preflight.unsplittable}</Notice>}
          {plan && gained.length > 0 && (
            <Notice tone="warning" title="Not everyone gets this protection">
              {describeLeftBehind(plan, gained)}
            </Notice>
          )}
        </>
      )}
    </>
  );
}
