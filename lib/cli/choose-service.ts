import { StudioError } from "@/lib/domain/errors";
import type { Service } from "@/lib/domain/service";
import type { Item, Snapshot } from "@/lib/domain/snapshot";
import { findItem } from "@/lib/formats/workspace/items";

/** The service that `--service` names, or else the first that is not archived. */
export function chooseService({ services }: Snapshot, idOrName: string | undefined): Item<Service> {
  const service =
    idOrName === undefined
      ? services.find(({ content }) => !content.is_archived)
      : findItem(services, idOrName);
  if (service) return service;
  const cause = idOrName === undefined ? "Every service is archived" : `There is no service "${idOrName}"`;
  const names = services.map(({ content }) => content.name).join(", ");
  throw new StudioError("invalid", `${cause}. Give --service one of: ${names}`);
}
