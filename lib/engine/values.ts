/** The value at a dotted path, such as `plan.tier`. Inherited properties are never read. */
export function lookUp(record: unknown, path: string): unknown {
  let value = record;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** A value as a list of texts: one for each element of a list, and none for a value that says nothing. */
export function textsIn(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  const text = typeof value === "object" ? JSON.stringify(value) : String(value).trim();
  return text === "" ? [] : [text];
}
