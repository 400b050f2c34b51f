import { isOverride, isSafeguard } from "@/lib/domain/behavior";
import type { Conduct } from "@/lib/domain/conduct";
import type { LiveService } from "@/lib/domain/live-service";

function callsPerson({ escalate_when, fallback, min_confidence }: Conduct): boolean {
  return Boolean(escalate_when || fallback === "escalate" || min_confidence);
}

/** Whether any turn, on either side of a rollout, could call for a person. */
export function canEscalate({ service, snapshot, rollout }: LiveService): boolean {
  if (rollout && canEscalate(rollout.newer)) return true;
  if (service.content.live.shadow) return false;
  return (
    callsPerson(service.content.conduct) ||
    snapshot.behaviors.some(
      ({ content }) =>
        content.action.escalate_to !== "" ||
        callsPerson(content.conduct) ||
        (content.turn_limit !== null && (isSafeguard(content) || isOverride(content))),
    )
  );
}
