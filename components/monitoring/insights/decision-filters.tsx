import { type FormEvent, type ReactElement, useState } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { type Option, Select } from "@/components/ui/select";
import { type DecisionFilter, isSimulated } from "@/lib/domain/decision";
import { REAL_OPTIONS, trafficName } from "./wording";

type Name = keyof DecisionFilter;

const KINDS = [
  { value: "", label: "All turns" },
  { value: "unsure", label: "Unsure" },
  { value: "near_miss", label: "Near misses" },
  { value: "unmatched", label: "Nothing matched" },
  { value: "degraded", label: "Degraded" },
  { value: "corrected", label: "Reply put right" },
  { value: "sensitive", label: "Sensitive or audited" },
  { value: "helpful", label: "Rated helpful" },
  { value: "unhelpful", label: "Rated unhelpful" },
];

const RARER = ["service_id", "version", "from", "to", "traffic"] as const;

/** As a `datetime-local` control holds it. */
function localTime(instant: string | undefined): string | undefined {
  if (!instant) return undefined;
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function named(items: readonly { id: string; content: { name: string } }[] = []): Option<string>[] {
  return [
    { value: "", label: "Any" },
    ...items.map(({ id, content }) => ({ value: id, label: content.name })),
  ];
}

interface DecisionFiltersProps {
  filter: DecisionFilter;
  onSearch: (query: URLSearchParams) => void;
}

export function DecisionFilters({ filter, onSearch }: DecisionFiltersProps): ReactElement {
  const workspace = useWorkspace().data;
  const [form, setForm] = useState<Partial<Record<Name, string>>>({
    ...filter,
    version: filter.version?.toString(),
    from: localTime(filter.from),
    to: localTime(filter.to),
  });
  const { traffic = "" } = filter;
  const [showsAll, setShowsAll] = useState(RARER.some((name) => filter[name] !== undefined));
  const simulated = isSimulated(traffic) ? [{ value: traffic, label: trafficName(traffic) }] : [];

  function search(event: FormEvent): void {
    event.preventDefault();
    const instant = (local?: string): string | undefined => local && new Date(local).toISOString();
    const all = {
      ...form,
      version: form.behavior_id && form.version,
      from: instant(form.from),
      to: instant(form.to),
    };
    onSearch(
      new URLSearchParams(
        Object.entries(all).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
      ),
    );
  }

  const choice = (name: Name, label: string, options: Option<string>[]): ReactElement => (
    <Field label={label}>
      {(control) => (
        <Select
          {...control}
          options={options}
          value={form[name] ?? options[0]?.value ?? ""}
          onChange={(value) => setForm({ ...form, [name]: value })}
        />
      )}
    </Field>
  );
  const entry = (name: Name, label: string, input: Parameters<typeof Input>[0] = {}): ReactElement => (
    <Field label={label}>
      {(control) => (
        <Input
          {...control}
          {...input}
          value={form[name] ?? ""}
          onChange={({ target }) => setForm({ ...form, [name]: target.value })}
        />
      )}
    </Field>
  );
  const time = { type: "datetime-local", max: "9999-12-31T23:59" };
  return (
    <form
      aria-label="Find decisions"
      onSubmit={search}
      className="flex shrink-0 items-end gap-3 border-b px-5 py-3"
    >
      <div className="grid min-w-0 flex-1 grid-cols-3 gap-3">
        {entry("conversation_id", "Conversation id")}
        {choice("behavior_id", "Behavior", named(workspace?.behaviors))}
        {choice("only", "Show", KINDS)}
        {showsAll && (
          <>
            {choice("service_id", "Service", named(workspace?.services))}
            {entry("version", "Version of the behavior", {
              type: "number",
              min: 1,
              placeholder: "Any",
              disabled: !form.behavior_id,
            })}
            {choice("traffic", "Traffic", [...REAL_OPTIONS, ...simulated])}
            {entry("from", "From", time)}
            {entry("to", "Until", time)}
          </>
        )}
      </div>
      {!showsAll && (
        <Button variant="ghost" onClick={() => setShowsAll(true)}>
          More filters
        </Button>
      )}
      <Button type="submit" variant="primary">
        Search
      </Button>
    </form>
  );
}
