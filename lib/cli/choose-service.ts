import { StudioError } from "@/lib/domain/errors";
import { isSameName } from "@/lib/domain/fields";
import type { Service } from "@/lib/domain/service";
import type { Item, Snapshot } from "@/lib/domain/snapshot";

function named(services: Snapshot["services"], idOrName: string): Item<Service> | undefined {
  return (
    services.find(({ id }) => id === idOrName) ??
    services.find(({ content }) => content.name === idOrName) ??
    services.find(({ content }) => isSameName(content.name, idOrName))
  );
}

/** The service that `--service` names, or else the first that is not archived. */
export function chooseService({ services }: Snapshot, idOrName: string | undefined): Item<Service> {
  const service =
    idOrName === undefined ? services.find(({ content }) => !content.is_archived) : named(services, idOrName);
  if (service) return service;
  const cause = idOrName === undefined ? "Every service is archived" : `There is no service "${idOrName}"`;
  const names = services.map(({ content }) => content.name).join(", ");
  throw new StudioError("invalid", `${cause}. Give --service one of: ${names}`);
}
