import { stringify } from "safe-stable-stringify";
import { type Behavior, behaviorSchema, isProtected, relinked, runsOn } from "@/lib/domain/behavior";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Item } from "@/lib/domain/snapshot";
import type { Target } from "@/lib/engine";

/** Each says when or how strongly a behavior applies, so one side's value cannot stand for both. */
const MUST_AGREE = ["conditions", "stop", "turn_limit", "cooldown_turns", "once_per_conversation"] as const;

type Side = Pick<Item<Behavior>, "id" | "content">;

export function without(phrases: readonly string[], others: readonly string[]): string[] {
  const gone = new Set(others.map(normalizePhrase));
  return phrases.filter((phrase) => !gone.has(normalizePhrase(phrase)));
}

export function union(phrases: readonly string[], more: readonly string[]): string[] {
  return [...phrases, ...without(more, phrases)];
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Joins lists, and takes a value that only one side sets. A field that they set differently goes into `clashes`. */
function united(a: unknown, b: unknown, field: string, clashes: string[]): unknown {
  if ((b ?? "") === "" || a === b) return a;
  if ((a ?? "") === "") return b;
  if (Array.isArray(a) && Array.isArray(b))
    return [...new Map([...a, ...b].map((entry: unknown) => [stringify(entry), entry])).values()];
  if (isRecord(a) && isRecord(b))
    return Object.fromEntries(
      Object.keys({ ...a, ...b }).map((key) => [key, united(a[key], b[key], key, clashes)]),
    );
  clashes.push(field);
  return a;
}

function names(behavior: Behavior, id: string): boolean {
  return stringify(relinked(behavior, (other) => (other === id ? "" : other))) !== stringify(behavior);
}

/** One behavior that does all that the two did, or why there is none. */
export function merge(
  { snapshot, serviceId }: Target,
  { id: keptId, content: kept }: Side,
  { id: goneId, content: gone }: Side,
): { merged: Behavior } | { refusal: string } {
  if (isProtected(kept) || isProtected(gone))
    return { refusal: "A protected behavior cannot be merged with another. Edit each of them." };
  const dependent = snapshot.behaviors.find(
    ({ id, content }) =>
      id !== keptId && id !== goneId && runsOn(content, serviceId) && names(content, goneId),
  );
  if (dependent)
    return {
      refusal: `"${dependent.content.name}" follows or joins "${gone.name}". Edit it before merging.`,
    };

  const clashes: string[] = MUST_AGREE.filter((field) => stringify(kept[field]) !== stringify(gone[field]));
  const instruction = [...new Set([kept, gone].map(({ action }) => action.instruction))]
    .filter(Boolean)
    .join("\n\n");
  const [ours, theirs] = [kept, gone].map(
    ({ keywords, targeted_triggers, action, conduct, exit, alongside }) => ({
      keywords,
      targeted_triggers,
      action: { ...action, instruction },
      conduct,
      exit,
      ...(alongside && {
        alongside: { ...alongside, behaviors: alongside.behaviors.filter((id) => id !== keptId) },
      }),
    }),
  );
  const settings = united(ours, theirs, "", clashes);
  if (clashes.length > 0) {
    const fields = clashes.join(", ").replaceAll("_", " ");
    return { refusal: `Merging would lose a setting. Make these the same in both first: ${fields}.` };
  }
  const triggers = union(kept.conversation_triggers, gone.conversation_triggers);
  const examples = union(kept.examples, gone.examples);
  const { data, error } = behaviorSchema.safeParse({
    ...Object.assign({}, kept, settings),
    conversation_triggers: triggers,
    examples,
    counter_examples: without(union(kept.counter_examples, gone.counter_examples), [
      ...triggers,
      ...examples,
    ]),
  });
  return error
    ? { refusal: `Together they are too long for one behavior, in ${error.issues[0]?.path.join(".")}.` }
    : { merged: data };
}
