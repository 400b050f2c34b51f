import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { isSameTarget, type TargetRef, type Webhook } from "@/lib/domain/webhook";
import type { Blocker } from "@/lib/releases/blockers";

function inUse(services: readonly Item<Service>[]): Item<Service>[] {
  return services.filter(({ content }) => !content.is_archived);
}

/** The targets whose destination is a webhook. */
export function webhookTargets(services: readonly Item<Service>[]): TargetRef[] {
  return inUse(services).flatMap(({ id, content }) =>
    content.escalation_targets
      .filter(({ destination }) => destination === "webhook")
      .map(({ name }) => ({ service_id: id, target: name })),
  );
}

export function missingDestinations(services: readonly Item<Service>[], webhooks: Webhook[]): Blocker[] {
  const served = webhooks.flatMap(({ targets }) => targets);
  return inUse(services).flatMap(({ id, content: service }) =>
    service.escalation_targets.flatMap(({ name, destination }): Blocker[] => {
      const hasWebhook = served.some((one) => isSameTarget(one, { service_id: id, target: name }));
      if (destination === "inbox" || (destination === "webhook" && hasWebhook)) return [];
      const lack = destination
        ? "goes to a webhook, but none is set for it. An admin can set one under Settings, Webhooks."
        : "has no destination. Choose the inbox or a webhook.";
      const message = `The escalation target "${name}" of ${service.name} ${lack}`;
      return [{ code: "no_destination", message, item: { kind: "services", id } }];
    }),
  );
}
