import { isProtected, isSafeguard } from "@/lib/domain/behavior";
import type { Named } from "@/lib/domain/scenario-result";
import { type Snapshot, servicesInUse } from "@/lib/domain/snapshot";
import { behaviorsOn } from "@/lib/quality/scenarios/cases";

/** A protected behavior that would stop running on a service, or stop being a safeguard there. */
export interface LostCoverage {
  service: Named;
  behavior: Named;
  safeguard: boolean;
  /** It is in the service's required set. */
  required: boolean;
  /** Its domain tag. */
  risk: string | null;
  /** The safeguards of the same domain that stay on the service. */
  remaining: Named[];
}

/** In shadow mode nothing applies, so such a service protects nobody. */
function protecting(snapshot: Snapshot, ids?: string[]): Snapshot["services"] {
  return servicesInUse(snapshot, ids).filter(({ content }) => !content.live.shadow);
}

/** Safeguards first. */
export function coverageLost(live: Snapshot, next: Snapshot): LostCoverage[] {
  const lost = protecting(live).flatMap(({ id: serviceId, content: service }) => {
    const staying = protecting(next, [serviceId]).flatMap(() => behaviorsOn(next, serviceId));
    const safeguards = staying.filter(({ content }) => isSafeguard(content));
    return behaviorsOn(live, serviceId)
      .filter(({ content }) => isProtected(content))
      .filter(
        ({ id, content }) => !(isSafeguard(content) ? safeguards : staying).some((one) => one.id === id),
      )
      .map(({ id, content }) => ({
        service: { id: serviceId, name: service.name },
        behavior: { id, name: content.name },
        safeguard: isSafeguard(content),
        required: service.required_safeguards.includes(id),
        risk: content.tags.domain,
        remaining: safeguards
          .filter((other) => other.content.tags.domain === content.tags.domain)
          .map((other) => ({ id: other.id, name: other.content.name })),
      }));
  });
  return lost.sort((a, b) => Number(b.safeguard) - Number(a.safeguard));
}
