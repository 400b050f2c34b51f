import type { Option } from "./select";

export function optionsOf<Value extends string>(names: Record<Value, string>): Option<Value>[] {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}

/** A chosen name that is no longer known stays on offer, marked, so that the form shows what is stored. */
export function nameOptions(known: readonly string[], chosen: readonly string[]): Option<string>[] {
  return [...new Set([...known, ...chosen])]
    .filter((name) => name !== "")
    .map((name) => ({ value: name, label: known.includes(name) ? name : `${name} (not found)` }));
}
