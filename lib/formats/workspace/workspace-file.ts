import { z } from "zod";
import { idSchema, noteSchema } from "@/lib/domain/fields";
import { pairRuleSchema } from "@/lib/domain/pair-rule";
import { personaSchema } from "@/lib/domain/persona";
import { scenarioSchema } from "@/lib/domain/scenario";
import { serviceSchema } from "@/lib/domain/service";
import type { Item, Workspace } from "@/lib/domain/snapshot";
import { waiverSchema } from "@/lib/domain/waiver";
import type { ReadOptions } from "../read-options";
import { type Document, invalidDocument, isRecord, type Path, type PathProblem } from "../syntax/document";
import { validate } from "../syntax/validate";
import { behaviorEntrySchema, toBehavior } from "./behavior-entry";
import { findDuplicates, findItem, findRepeats, toItem } from "./items";
import { findCycles } from "./pair-rule-problems";
import { readScenarioEntries } from "./scenario-entries";

const FORMAT_VERSION = 1;

const withId = { id: idSchema.optional() };

const workspaceFileSchema = z.strictObject({
  format_version: z.literal(FORMAT_VERSION, `must be the number ${FORMAT_VERSION}`).optional(),
  notice: noteSchema,
  services: z.array(serviceSchema.extend(withId)).default([]),
  personas: z.array(personaSchema.extend(withId)).default([]),
  behaviors: z.array(behaviorEntrySchema).default([]),
  pair_rules: z.array(pairRuleSchema.extend(withId)).default([]),
  scenarios: z.array(scenarioSchema.extend(withId)).default([]),
  waivers: z.array(waiverSchema.extend(withId)).default([]),
});

export function isWorkspaceFile({ value }: Document): boolean {
  return isRecord(value) && workspaceFileSchema.keyof().options.some((key) => key in value);
}

/** Comes before all other checks, which would only complain of fields that they do not know yet. */
function refuseNewerFormat(document: Document): void {
  const version = isRecord(document.value) && document.value.format_version;
  if (typeof version !== "number" || version <= FORMAT_VERSION) return;
  const message = `is ${version}, and this Behavior Studio reads up to ${FORMAT_VERSION}. Update it to read this file.`;
  throw invalidDocument(document, [{ path: ["format_version"], message }]);
}

export function readWorkspaceFile(document: Document, { servicesAsWritten }: ReadOptions = {}): Workspace {
  refuseNewerFormat(document);
  const file = validate(workspaceFileSchema, document);
  const problems: PathProblem[] = [];

  function idOf(
    items: readonly Item<{ name: string }>[],
    kind: string,
    reference: string,
    path: Path,
  ): string {
    const item = findItem(items, reference);
    if (!item) problems.push({ path, message: `"${reference}" is not a ${kind} in this file` });
    return item?.id ?? reference;
  }

  const services = file.services.map(({ id, ...content }) => toItem(content, id));
  const personas = file.personas.map(({ id, ...content }) => toItem(content, id));
  const behaviors = file.behaviors.map((entry, index) => {
    const serviceIds = entry.applied_to_services.map((reference, position) =>
      services.length === 0 || (servicesAsWritten && !findItem(services, reference))
        ? reference
        : idOf(services, "service", reference, ["behaviors", index, "applied_to_services", position]),
    );
    return toItem({ ...toBehavior(entry), applied_to_services: [...new Set(serviceIds)] }, entry.id);
  });
  const pairRules = file.pair_rules.map(({ id, ...rule }, index) => {
    const path = ["pair_rules", index];
    const winner = idOf(behaviors, "behavior", rule.winner, [...path, "winner"]);
    const loser = idOf(behaviors, "behavior", rule.loser, [...path, "loser"]);
    if (winner === loser) problems.push({ path: [...path, "loser"], message: "is also the winner" });
    return { id: id ?? `${winner}-over-${loser}`, version: 0, content: { ...rule, winner, loser } };
  });
  const pairRuleIds = pairRules.map(({ id }) => id);
  const waivers = file.waivers.map(({ id, ...waiver }, index) => {
    const ids = waiver.behaviors.map((reference, position) =>
      idOf(behaviors, "behavior", reference, ["waivers", index, "behaviors", position]),
    );
    return { id: id ?? `waiver-${index + 1}`, version: 0, content: { ...waiver, behaviors: ids } };
  });
  const waiverIds = waivers.map(({ id }) => id);
  const known = { service: services, persona: personas, behavior: behaviors };
  const { scenarios, problems: scenarioProblems } = readScenarioEntries(file.scenarios, known);

  const allProblems = problems.concat(
    findDuplicates(services, ["services"]),
    findDuplicates(personas, ["personas"]),
    findDuplicates(behaviors, ["behaviors"]),
    findRepeats(pairRuleIds, ["pair_rules"], "id"),
    findCycles(pairRules, behaviors),
    findRepeats(waiverIds, ["waivers"], "id"),
    scenarioProblems,
  );
  if (allProblems.length > 0) throw invalidDocument(document, allProblems);
  return { notice: file.notice, services, personas, behaviors, pair_rules: pairRules, waivers, scenarios };
}
