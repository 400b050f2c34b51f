import { type Service, serviceSchema } from "@/lib/domain/service";
import { type Snapshot, servicesInUse } from "@/lib/domain/snapshot";

/** A new service inherits the safeguards that every live service requires. */
export function inheritedSafeguards(live: Snapshot): string[] {
  const sets = servicesInUse(live).map(({ content }) => content.required_safeguards);
  return (sets[0] ?? []).filter((id) => sets.every((set) => set.includes(id)));
}

/** The content of a new service, with what it inherits. */
export function withInheritance(content: unknown, live: Snapshot | undefined): Service {
  const service = serviceSchema.parse(content);
  const inherited = live ? inheritedSafeguards(live) : [];
  return { ...service, required_safeguards: [...new Set([...service.required_safeguards, ...inherited])] };
}
