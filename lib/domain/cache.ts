/** A `Map`, or an `LRUCache` where the keys have no bound. */
interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: NoInfer<Value>): unknown;
  delete(key: Key): unknown;
}

/** Makes the value on first use. Callers share a promise that is under way, and one that rejects is forgotten. */
export function cached<Key, Value>(store: Store<Key, Value>, key: Key, make: () => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = make();
  store.set(key, value);
  if (value instanceof Promise) value.catch(() => store.delete(key));
  return value;
}

/** Keeps only finished work, so that no caller waits on another's priority, progress or cancellation. */
export async function cachedOnceDone<Key, Value>(
  store: Store<Key, Value>,
  key: Key,
  make: () => Promise<Value>,
): Promise<Value> {
  const value = store.get(key) ?? (await make());
  store.set(key, value);
  return value;
}

/** `make`, remembered for as long as its first argument lives. Further arguments are no part of the key. */
export function perObject<Owner extends object, Value, Rest extends unknown[] = []>(
  make: (owner: Owner, ...rest: Rest) => Value,
): (owner: Owner, ...rest: Rest) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner, ...rest) => values.get(owner) ?? cached(values, owner, () => make(owner, ...rest));
}
