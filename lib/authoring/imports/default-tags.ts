import { type Behavior, isProtected } from "@/lib/domain/behavior";
import { listed } from "@/lib/domain/display";
import type { Service } from "@/lib/domain/service";
import type { Notes } from "@/lib/formats/report";

const DEFAULTS = { category: "experience", priority: "medium", domain: "general" } as const;

/**
 * Fills the tags of an ordinary merge. Where a tag would decide rank or review, a person has to choose it: on anything
 * that is protected or calls a person, and the domain on a service that reviews by domain.
 */
export function withDefaultTags(behavior: Behavior, services: readonly Service[], notes: Notes): Behavior {
  if (isProtected(behavior) || behavior.action.escalate_to !== "") return behavior;
  const reviewsByDomain = services.some(({ review }) => review.domains.length > 0);
  const filled = (["category", "priority", "domain"] as const).filter(
    (tag) => !behavior.tags[tag] && !(tag === "domain" && reviewsByDomain),
  );
  if (filled.length === 0) return behavior;
  notes.changed("", `gives no ${listed(filled)}: set to ${listed(filled.map((tag) => DEFAULTS[tag]))}.`);
  const tags = Object.fromEntries(filled.map((tag) => [tag, DEFAULTS[tag]]));
  return { ...behavior, tags: { ...behavior.tags, ...tags } };
}
