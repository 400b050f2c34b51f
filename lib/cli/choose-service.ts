import { StudioError } from "@/lib/domain/errors";
import { isSameName } from "@/lib/domain/fields";
import type { Service } from "@/lib/domain/service";
import { type Item, inUse, type Snapshot } from "@/lib/domain/snapshot";

function named(services: Snapshot["services"], idOrName: string): Item<Service> | undefined {
  return (
    services.find(({ id }) => id === idOrName) ??
    services.find(({ content }) => content.name === idOrName) ??
    services.find(({ content }) => isSameName(content.name, idOrName))
  );
}

/** The service in use that `--service` names, or else the first. */
export function chooseService({ services }: Snapshot, idOrName: string | undefined): Item<Service> {
  const current = inUse(services);
  const [first] = current;
  if (!first) throw new StudioError("invalid", "Every service is archived.");
  if (idOrName === undefined) return first;
  const service = named(current, idOrName);
  if (service) return service;
  const cause = named(services, idOrName)
    ? `The service "${idOrName}" is archived`
    : `There is no service "${idOrName}"`;
  const names = current.map(({ content }) => content.name).join(", ");
  throw new StudioError("invalid", `${cause}. Give --service one of: ${names}`);
}
