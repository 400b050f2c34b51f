import { isDeepStrictEqual } from "node:util";
import { type Behavior, isProtected, relinked } from "@/lib/domain/behavior";
import { listed } from "@/lib/domain/display";
import type { Service } from "@/lib/domain/service";
import type { Snapshot, Workspace } from "@/lib/domain/snapshot";
import {
  type FileReading,
  holdsWholeItems,
  type ImportedItem,
  type ImportResult,
} from "@/lib/formats/import-result";
import type { Notes } from "@/lib/formats/report";
import { withInheritance } from "@/lib/workspace/required-safeguards";
import { behaviorOver, serviceOver } from "./lay-over";
import { type Place, placeItems } from "./match";
import { type Links, planPairRules, planScenarios, planWaivers } from "./plan-records";
import type { Planner } from "./planner";

const DEFAULTS = { category: "experience", priority: "medium", domain: "general" } as const;

/**
 * Fills the tags of an ordinary merge. Where a tag would decide rank or review, a person has to choose it: on anything
 * that is protected or calls a person, and the domain on a service that reviews by domain.
 */
function withDefaultTags(behavior: Behavior, services: readonly Service[], notes: Notes): Behavior {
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

export interface Destination {
  workspace: Workspace;
  live: Snapshot | undefined;
  /** For behaviors with no service or an unknown one: its id here, or in the files. */
  service: string | null;
}

function named({ name }: { name: string }): string {
  return name;
}

function linker(places: ReadonlyMap<string, Place<unknown>>): (id: string) => string {
  return (id) => places.get(id)?.id ?? id;
}

/** Plans every kind of item, each after those that it refers to. Gives the way from a file's ids to the studio's. */
export function planItems(
  planner: Planner,
  { items, files }: ImportResult,
  destination: Destination,
): Links & { usesFallback: boolean } {
  const { workspace, live, service } = destination;
  const services = placeItems(items.services, workspace.services, named);
  const personas = placeItems(items.personas, workspace.personas, named);
  const behaviors = placeItems(items.behaviors, workspace.behaviors, named);
  const links = { service: linker(services), persona: linker(personas), behavior: linker(behaviors) };
  const readings = new Map(files.map((file) => [file.name, file]));

  function over<Content extends Behavior | Service>(
    lay: (stored: Content, item: ImportedItem<Content>, file: FileReading, notes: Notes) => Content,
    item: ImportedItem<Content>,
    before: Content,
    notes: Notes,
  ): Content {
    const file = readings.get(item.source.file);
    if (!file || holdsWholeItems(file)) return item.content;
    const merged = lay(before, item, file, notes);
    if (!isDeepStrictEqual(merged, item.content) && !isDeepStrictEqual(merged, before)) {
      notes.changed("", "holds only some fields. The others keep the value that they have here.");
    }
    if (before.is_archived) notes.changed("", "has items that are archived here. They stay archived.");
    return merged;
  }

  planner.add<Service>({
    kind: "services",
    imported: items.services,
    stored: workspace.services,
    places: services,
    prepare(item, before, notes): Service {
      const content = {
        ...item.content,
        required_safeguards: item.content.required_safeguards.map(links.behavior),
      };
      const inheriting = withInheritance(content, live);
      if (before) {
        const merged = over(serviceOver, { ...item, content }, before, notes);
        return isDeepStrictEqual(withInheritance(merged, live), before) ? before : merged;
      }
      if (!isDeepStrictEqual(inheriting, content)) {
        notes.changed("required_safeguards", "gains the safeguards that every live service requires.");
      }
      return inheriting;
    },
  });
  planner.add({
    kind: "personas",
    imported: items.personas,
    stored: workspace.personas,
    places: personas,
    prepare: ({ content }) => content,
  });

  const serviceIds = new Set([...workspace.services, ...services.values()].map(({ id }) => id));
  const allServices = [...workspace.services, ...items.services].map(({ content }) => content);
  const fallback = service && links.service(service);
  let usesFallback = false;
  planner.add<Behavior>({
    kind: "behaviors",
    imported: items.behaviors,
    stored: workspace.behaviors,
    places: behaviors,
    prepare(item, before, notes): Behavior {
      const linked = item.content.applied_to_services.map((id) => {
        if (serviceIds.has(id) && !services.has(id)) return id;
        if (services.has(id) || !fallback) return links.service(id);
        usesFallback = true;
        notes.changed(
          "applied_to_services",
          `"${id}" is no service here, so the chosen one takes its place.`,
        );
        return fallback;
      });
      const content = {
        ...relinked(item.content, links.behavior),
        applied_to_services: [...new Set(linked)],
      };
      const file = readings.get(item.source.file);
      const fresh = (): Behavior =>
        file && !holdsWholeItems(file) ? withDefaultTags(content, allServices, notes) : content;
      const merged = before ? over(behaviorOver, { ...item, content }, before, notes) : fresh();
      const isHomeless = merged.applied_to_services.length === 0;
      usesFallback ||= isHomeless && fallback !== null;
      return isHomeless && fallback ? { ...merged, applied_to_services: [fallback] } : merged;
    },
  });

  planPairRules(planner, items, workspace, links);
  planScenarios(planner, items.scenarios, workspace, links);
  planWaivers(planner, items.waivers, workspace, links);
  return { ...links, usesFallback };
}
