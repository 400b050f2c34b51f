import type { Option } from "@/components/ui/select";
import { runsOn } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import type { Snapshot } from "@/lib/domain/snapshot";
import { isOverrideStop } from "@/lib/domain/spectrum";

/** What a scenario's fields can refer to. */
export interface Choices {
  service: Service | undefined;
  behaviors: Option<string>[];
  overrides: Option<string>[];
  tools: Option<string>[];
  /** A behavior of the service remembers something, so a later conversation can differ. */
  remembers: boolean;
}

/** Behaviors that run on the service come first. */
export function choicesFor({ services, behaviors }: Snapshot, serviceId: string): Choices {
  const service = services.find(({ id }) => id === serviceId)?.content;
  const sorted = behaviors.toSorted((a, b) => a.content.name.localeCompare(b.content.name));
  const options = (here: boolean): Option<string>[] =>
    sorted
      .filter(({ content }) => runsOn(content, serviceId) === here)
      .map(({ id, content }) => ({
        value: id,
        label: here ? content.name : `${content.name} (does not run here)`,
      }));
  return {
    service,
    behaviors: [...options(true), ...options(false)],
    overrides: sorted
      .filter(({ content }) => isOverrideStop(content.stop))
      .map(({ id, content }) => ({ value: id, label: content.name })),
    remembers: behaviors.some(({ content }) => content.action.remember && runsOn(content, serviceId)),
    tools: service?.tools.map(({ name }) => ({ value: name, label: name })) ?? [],
  };
}
