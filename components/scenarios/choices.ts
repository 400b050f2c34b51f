import type { Option } from "@/components/ui/select";
import { runsOn } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import type { Snapshot } from "@/lib/domain/snapshot";

/** What a scenario's fields can refer to. */
export interface Choices {
  service: Service | undefined;
  behaviors: Option<string>[];
  tools: Option<string>[];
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
    tools: service?.tools.map(({ name }) => ({ value: name, label: name })) ?? [],
  };
}
