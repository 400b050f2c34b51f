import { type Service, serviceSchema } from "@/lib/domain/service";
import { type Item, inUse, type Workspace } from "@/lib/domain/snapshot";
import { holdsWholeItems, type ImportResult } from "../import-result";
import type { ReadOptions } from "../read-options";
import { toItem } from "./items";

/**
 * Where a behavior with no service goes: to the only one of the import, or else of those `known`.
 * A studio's own files mean it when they name none.
 */
export function obviousService(
  { items, files, invalid }: ImportResult,
  known: Workspace["services"] = [],
): Item<Service> | undefined {
  if (files.some(holdsWholeItems) || invalid.some(({ kind }) => kind === "services")) return undefined;
  const [only, second] = inUse(items.services.length > 0 ? items.services : known);
  return second ? undefined : only;
}

function plainService(name: string): Item<Service> {
  return toItem(serviceSchema.parse({ name, identity: "You are a helpful assistant." }));
}

/**
 * Makes a file that defines no service runnable. The first service runs every behavior,
 * and one more stands in for each service that the behaviors name.
 */
export function withDefaultServices(
  workspace: Workspace,
  { servicesAsWritten }: ReadOptions = {},
): Workspace {
  if (workspace.services.length > 0) return workspace;
  const named = new Set(workspace.behaviors.flatMap(({ content }) => content.applied_to_services));
  if (servicesAsWritten && named.size > 0) return { ...workspace, services: [...named].map(plainService) };
  let first = "default";
  while (named.has(first)) first = `all-${first}`;
  return {
    ...workspace,
    services: [first, ...named].map(plainService),
    behaviors: workspace.behaviors.map((item) => ({
      ...item,
      content: { ...item.content, applied_to_services: [first, ...item.content.applied_to_services] },
    })),
    scenarios: workspace.scenarios.map((item) => ({
      ...item,
      content: { ...item.content, service: item.content.service || first },
    })),
  };
}
