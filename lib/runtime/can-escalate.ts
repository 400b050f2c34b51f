import { isOverride, isSafeguard, runsOn } from "@/lib/domain/behavior";
import type { Conduct } from "@/lib/domain/conduct";
import type { LiveService } from "@/lib/domain/live-service";
import { sidesOf } from "./split";

function callsPerson({ escalate_when, fallback, min_confidence }: Conduct): boolean {
  return escalate_when !== "" || fallback === "escalate" || Boolean(min_confidence);
}

/** Whether any turn, on either side of a rollout, could have an escalation to deliver. */
export function canEscalate(live: LiveService): boolean {
  return sidesOf(live).some(({ service, snapshot }) => {
    if (service.content.live.shadow) return false;
    const behaviors = snapshot.behaviors
      .map(({ content }) => content)
      .filter((one) => runsOn(one, service.id));
    return (
      [service.content, ...behaviors].some(({ conduct }) => callsPerson(conduct)) ||
      behaviors.some(
        (one) =>
          one.action.escalate_to !== "" || (one.turn_limit !== null && (isOverride(one) || isSafeguard(one))),
      )
    );
  });
}
