import { z } from "zod";
import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { StudioError } from "@/lib/domain/errors";
import { idSchema, nameSchema, phraseSchema } from "@/lib/domain/fields";
import { nameKey } from "@/lib/domain/names";
import type { Service } from "@/lib/domain/service";
import type { Snapshot } from "@/lib/domain/snapshot";
import { MOST_TESTS } from "@/lib/domain/test-set";
import { matchingFor } from "@/lib/engine";
import type { Suite } from "./gather";
import { merge, union, without } from "./merge";

const behavior = idSchema;

const editSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.enum(["trigger", "counter_example", "remove_trigger"]),
    behavior,
    phrase: phraseSchema,
    /** A real user's words, which an offer leaves out until its author chooses them. */
    is_real: z.boolean().optional(),
  }),
  /** With no behavior, the service's threshold. */
  z.object({ type: z.literal("threshold"), behavior: behavior.nullable(), value: z.number().min(0).max(1) }),
  /** Sets the service's threshold only if it is automatic. */
  z.object({ type: z.literal("hold_threshold"), value: z.number().min(0).max(1) }),
  z.object({ type: z.literal("create"), behavior, name: nameSchema }),
  z.object({ type: z.enum(["merge", "alongside"]), behavior, other: behavior }),
  z.object({ type: z.literal("ask") }),
]);
export const editsSchema = z
  .array(editSchema)
  .min(1, "cannot be empty")
  .max(2 * MOST_TESTS);

/** One step of a fix. */
export type Edit = z.infer<typeof editSchema>;

/** The suite as it would be. Items that no edit touches keep their identity, and edited ones their version. */
export function withEdits(suite: Suite, edits: readonly Edit[]): Suite {
  const { snapshot, serviceId, similarity } = suite;
  const { modelId } = similarity;
  const behaviors = new Map(snapshot.behaviors.map((item) => [item.id, item]));
  let { services } = snapshot;
  let { tests } = suite;

  function find(id: string): Snapshot["behaviors"][number] {
    const item = behaviors.get(id);
    if (!item || item.content.is_archived)
      throw new StudioError("not_found", `No behavior in use has the id "${id}".`);
    return item;
  }
  function change(id: string, fields: (content: Behavior) => Partial<Behavior>): void {
    const item = find(id);
    behaviors.set(id, { ...item, content: { ...item.content, ...fields(item.content) } });
  }
  function changeService(fields: (content: Service) => Partial<Service>): void {
    services = services.map((item) =>
      item.id === serviceId ? { ...item, content: { ...item.content, ...fields(item.content) } } : item,
    );
  }
  function relabel(isMeant: (label: string) => boolean, expected: string): void {
    tests = tests.map((test) =>
      test.expected && isMeant(test.expected) && test.source?.kind !== "scenarios"
        ? { ...test, expected }
        : test,
    );
  }

  for (const edit of edits) {
    switch (edit.type) {
      case "trigger":
        change(edit.behavior, ({ conversation_triggers, counter_examples }) => ({
          conversation_triggers: union(conversation_triggers, [edit.phrase]),
          counter_examples: without(counter_examples, [edit.phrase]),
        }));
        break;
      case "counter_example":
        change(edit.behavior, ({ conversation_triggers, counter_examples }) => ({
          conversation_triggers: without(conversation_triggers, [edit.phrase]),
          counter_examples: union(counter_examples, [edit.phrase]),
        }));
        break;
      case "remove_trigger":
        change(edit.behavior, (own) => ({
          conversation_triggers: without(own.conversation_triggers, [edit.phrase]),
        }));
        break;
      case "threshold":
        if (edit.behavior) change(edit.behavior, () => ({ threshold: edit.value, threshold_model: modelId }));
        else
          changeService(({ matching }) => ({
            matching: { ...matchingFor(matching, modelId), threshold: edit.value },
          }));
        break;
      case "hold_threshold":
        changeService(({ matching }) => {
          const own = matchingFor(matching, modelId);
          return { matching: { ...own, threshold: own.threshold ?? edit.value } };
        });
        break;
      case "create": {
        if (behaviors.has(edit.behavior))
          throw new StudioError("conflict", `"${edit.name}" has been made already.`);
        const content = behaviorSchema.parse({ name: edit.name, applied_to_services: [serviceId] });
        behaviors.set(edit.behavior, { id: edit.behavior, version: 0, content });
        relabel((label) => nameKey(label) === nameKey(edit.name), edit.behavior);
        break;
      }
      case "merge": {
        if (edit.behavior === edit.other)
          throw new StudioError("invalid", "A behavior cannot be merged with itself.");
        const gone = find(edit.other);
        const outcome = merge(suite, find(edit.behavior), gone);
        if ("refusal" in outcome) throw new StudioError("invalid", outcome.refusal);
        change(edit.behavior, () => outcome.merged);
        const others = gone.content.applied_to_services.filter((id) => id !== serviceId);
        change(edit.other, () =>
          others.length > 0 ? { applied_to_services: others } : { is_archived: true },
        );
        relabel((label) => label === edit.other, edit.behavior);
        break;
      }
      case "alongside":
        change(edit.behavior, ({ alongside }) => ({
          alongside: {
            domains: alongside?.domains ?? [],
            behaviors: [...new Set([...(alongside?.behaviors ?? []), find(edit.other).id])],
          },
        }));
        break;
      case "ask":
        changeService(({ conduct }) => ({ conduct: { ...conduct, clarification: "ask_once" } }));
    }
  }
  return { ...suite, tests, snapshot: { ...snapshot, services, behaviors: [...behaviors.values()] } };
}
