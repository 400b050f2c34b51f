import type { z } from "zod";
import { relinked } from "@/lib/domain/behavior";
import { followedBy } from "@/lib/domain/conditions";
import { contentHash } from "@/lib/domain/content-hash";
import { LIMITS } from "@/lib/domain/limits";
import { describeCycle, type PairRule, Precedence } from "@/lib/domain/pair-rule";
import type { Item } from "@/lib/domain/snapshot";
import { testSetSchema } from "@/lib/domain/test-set";
import type { ImportedItem, ImportedTestSet, ImportResult, ItemKind } from "../import-result";
import { nameIn, type Report } from "../report";
import { type Document, fieldOf, invalidDocument, isRecord, type PathProblem } from "../syntax/document";
import { validate } from "../syntax/validate";
import { toBehavior } from "./behavior-entry";
import { toItem } from "./items";
import { Directory, type ReferenceOptions, References } from "./references";
import { linkScenario } from "./scenario-entries";
import { ENTRY_SCHEMAS } from "./workspace-file";

type Storable = { name?: string; is_archived: boolean };

function shortHash(identity: object): string {
  return contentHash(identity).slice(0, 16);
}

function pairRuleId({ winner, loser }: PairRule): string {
  const id = `${winner}-over-${loser}`;
  return id.length <= LIMITS.name ? id : `pair-${shortHash([winner, loser])}`;
}

function filledFields(entry: unknown): string[] {
  const filled = (fields: unknown): string[] =>
    isRecord(fields)
      ? Object.keys(fields).filter((key) => fields[key] !== null && fields[key] !== undefined)
      : [];
  return [...filled(entry), ...filled(fieldOf(entry, "action")).map((key) => `action.${key}`)];
}

/** Refuses the second item to take a name or an id. An archived item has given up its name. */
function uniqueness(): (item: Item<Storable>, document: Document) => PathProblem[] {
  const firsts = new Map<string, Document>();
  return ({ id, content }, document) => {
    const claims = Object.entries({ name: content.is_archived ? undefined : content.name, id });
    for (const [field, value] of claims) {
      const first = firsts.get(`${field}:${value}`)?.locate([]);
      const where = [first?.file, first?.place].filter(Boolean).join(", ");
      if (first) return [{ path: [field], message: `"${value}" is used twice (first in ${where})` }];
    }
    for (const [field, value] of claims) if (value !== undefined) firsts.set(`${field}:${value}`, document);
    return [];
  };
}

/** A label that names no behavior stays as it is, as it does in the studio. */
function collectTestSets(report: Report, directory: Directory, firstService: string): ImportedTestSet[] {
  const seen = new Set<string>();
  return report.entries.flatMap(({ kind, document }) => {
    if (kind !== "test_sets") return [];
    const set = report.attempt(kind, nameIn(document), (): ImportedTestSet => {
      const { name, service: reference = firstService, tests } = validate(testSetSchema, document);
      const service = directory.find("services", reference)?.id;
      if (!service) {
        const message = reference ? `"${reference}" is not a service here` : "is needed";
        throw invalidDocument(document, [{ path: ["service"], message }]);
      }
      const key = JSON.stringify([service, name]);
      if (seen.has(key))
        throw invalidDocument(document, [
          { path: ["name"], message: `"${name}" is used twice on this service` },
        ]);
      seen.add(key);
      const linked = tests.map(({ expected, ...test }) => ({
        ...test,
        expected: expected && (directory.find("behaviors", expected)?.id ?? expected),
      }));
      return { name, service, tests: linked, source: document.locate([]) };
    });
    return set ?? [];
  });
}

/** Validates the entries that the readers found, gives them ids, and ties their references together. */
export function assemble(
  report: Report,
  { known, strict = false }: ReferenceOptions,
): Pick<ImportResult, "items" | "test_sets"> {
  const directory = new Directory(known);
  const hasServices = known !== undefined || report.entries.some(({ kind }) => kind === "services");

  function collect<Entry extends Storable, Content extends Storable>(
    kind: ItemKind,
    schema: z.ZodType<Entry>,
    link: (entry: Entry, refer: References) => Item<Content>,
  ): ImportedItem<Content>[] {
    const findRepeat = uniqueness();
    return report.entries.flatMap(({ kind: entryKind, document }) => {
      if (entryKind !== kind) return [];
      const name = nameIn(document);
      const { file, place } = document.locate([]);
      const item = report.attempt(kind, name, () => {
        const entry = validate(schema, document);
        // What is archived never runs.
        const mode = { strict: strict && !entry.is_archived, hasServices };
        const refer = new References(directory, report.on(file, name), mode);
        const linked = link(entry, refer);
        const problems = refer.problems.length > 0 ? refer.problems : findRepeat(linked, document);
        if (problems.length > 0) throw invalidDocument(document, problems);
        return linked;
      });
      const { assumed = [] } = document;
      const stated = filledFields(document.value).filter((field) => !assumed.includes(field));
      if (item) return { ...item, source: place ? { file, place } : { file }, stated, assumed };
      if (name) directory.addRefused(kind, name, String(fieldOf(document.value, "id") ?? name));
      return [];
    });
  }

  const services = collect("services", ENTRY_SCHEMAS.services, ({ id, ...content }) => toItem(content, id));
  for (const service of services) directory.add("services", service);
  const personas = collect("personas", ENTRY_SCHEMAS.personas, ({ id, ...content }) => toItem(content, id));
  for (const persona of personas) directory.add("personas", persona);

  const behaviors = collect("behaviors", ENTRY_SCHEMAS.behaviors, (entry, refer) => {
    const serviceIds = refer.idsOf("services", entry.applied_to_services, ["applied_to_services"]);
    return toItem({ ...toBehavior(entry), applied_to_services: [...new Set(serviceIds)] }, entry.id);
  });
  for (const behavior of behaviors) directory.add("behaviors", behavior);
  // These can point down the file. An unknown name stays, for the gate or a check to report.
  const behaviorId = (reference: string): string => directory.find("behaviors", reference)?.id ?? reference;
  for (const { content } of services)
    content.required_safeguards = content.required_safeguards.map(behaviorId);
  for (const { content, source } of behaviors) {
    Object.assign(content, relinked(content, behaviorId));
    const named = {
      "alongside.behaviors": content.alongside?.behaviors ?? [],
      conditions: followedBy(content.conditions),
    };
    for (const [field, ids] of Object.entries(named)) {
      for (const unknown of ids.filter((id) => !directory.find("behaviors", id))) {
        const message = `"${unknown}" is not a behavior here. The name is kept, and has no effect until it is one.`;
        report.on(source.file, content.name).changed(field, message);
      }
    }
  }

  const precedence = new Precedence();
  const pairRules = collect("pair_rules", ENTRY_SCHEMAS.pair_rules, ({ id, ...entry }, refer) => {
    const winner = refer.idOf("behaviors", entry.winner, ["winner"]);
    const loser = refer.idOf("behaviors", entry.loser, ["loser"]);
    const content = { ...entry, winner, loser };
    if (winner === loser) refer.problems.push({ path: ["loser"], message: "is also the winner" });
    const cycle = content.is_archived || refer.problems.length > 0 ? undefined : precedence.add(content);
    const names = cycle?.map((member) => directory.find("behaviors", member)?.content.name ?? member);
    if (names) refer.problems.push({ path: [], message: describeCycle(names) });
    return { id: id ?? pairRuleId(content), version: 0, content };
  });

  const firstService = services.find(({ content }) => !content.is_archived)?.id ?? "";
  const scenarios = collect("scenarios", ENTRY_SCHEMAS.scenarios, ({ id, ...entry }, refer) =>
    toItem(linkScenario({ ...entry, service: entry.service ?? firstService }, refer), id),
  );

  const waivers = collect("waivers", ENTRY_SCHEMAS.waivers, ({ id, ...entry }, refer) => {
    const content = { ...entry, behaviors: refer.idsOf("behaviors", entry.behaviors, ["behaviors"]) };
    const identity = [content.check, content.behaviors.toSorted(), content.fingerprint];
    return { id: id ?? `waiver-${shortHash(identity)}`, version: 0, content };
  });

  return {
    items: { services, personas, behaviors, pair_rules: pairRules, scenarios, waivers },
    test_sets: collectTestSets(report, directory, firstService),
  };
}
