import { newId } from "@/components/data/workspace";
import type { Behavior } from "@/lib/domain/behavior";
import { phrasesSchema } from "@/lib/domain/fields";

/** The address of a new behavior with these triggers. They are what users said, so they stay out of it. */
export function handTriggers(serviceId: string, triggers: readonly string[]): string {
  const key = newId();
  sessionStorage.setItem(`triggers:${key}`, JSON.stringify(triggers));
  return `/behaviors/new?${new URLSearchParams({ service: serviceId, triggers: key })}`;
}

export function handedStart(key: string | null): Partial<Behavior> {
  const stored = key && sessionStorage.getItem(`triggers:${key}`);
  const triggers = (stored && phrasesSchema.safeParse(JSON.parse(stored)).data) || [];
  return { conversation_triggers: triggers };
}
