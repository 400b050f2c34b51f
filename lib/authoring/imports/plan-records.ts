import { isDeepStrictEqual } from "node:util";
import { caseHash } from "@/lib/domain/case-keys";
import { pairFingerprint } from "@/lib/domain/pair-fingerprint";
import { describeCycle, type PairRule, Precedence } from "@/lib/domain/pair-rule";
import { BEHAVIOR_EXPECTATIONS, type Scenario, type ScenarioTurn } from "@/lib/domain/scenario";
import type { Workspace } from "@/lib/domain/snapshot";
import { needsReviewerToWaive, type Waiver } from "@/lib/domain/waiver";
import type { ImportedItem, ImportedItems } from "@/lib/formats/import-result";
import { placeItems } from "./match";
import type { Planner } from "./planner";

/** From an id in the files to the id in the studio. */
export type Links = Record<"service" | "persona" | "behavior", (id: string) => string>;

function relinked<Content>(
  items: readonly ImportedItem<Content>[],
  link: (content: Content) => Content,
): ImportedItem<Content>[] {
  return items.map((item) => ({ ...item, content: link(item.content) }));
}

export function planPairRules(
  planner: Planner,
  items: ImportedItems,
  workspace: Workspace,
  links: Links,
): void {
  const behaviors = new Map([
    ...workspace.behaviors.map(({ id, content }) => [id, content] as const),
    ...items.behaviors.map(({ id, content }) => [links.behavior(id), content] as const),
  ]);
  const nameOf = (id: string): string => behaviors.get(id)?.name ?? id;
  const imported = relinked(items.pair_rules, (rule) => ({
    ...rule,
    winner: links.behavior(rule.winner),
    loser: links.behavior(rule.loser),
  }));
  const stored = workspace.pair_rules;
  const places = placeItems(imported, stored, ({ winner, loser }) => JSON.stringify([winner, loser].sort()));
  const inForce = new Map(stored.map(({ id, content }) => [id, content]));
  // One that the file archives makes room wherever it stands, unless the author chooses to keep it.
  for (const { id, content } of imported) {
    const place = places.get(id);
    if (place && content.is_archived && planner.choices[`pair_rules/${id}`] !== "keep")
      inForce.delete(place.id);
  }

  planner.add<PairRule>({
    kind: "pair_rules",
    imported,
    stored,
    places,
    label: ({ winner, loser }) => `${nameOf(winner)} over ${nameOf(loser)}`,
    prepare({ content }, before): PairRule {
      const [winner, loser] = [behaviors.get(content.winner), behaviors.get(content.loser)];
      if (content.fingerprint || !winner || !loser) return content;
      const isSameRanking = before?.winner === content.winner && before.loser === content.loser;
      return { ...content, fingerprint: isSameRanking ? before.fingerprint : pairFingerprint(winner, loser) };
    },
    objection(rule, id): string | undefined {
      const precedence = new Precedence();
      for (const [other, held] of inForce) if (other !== id && !held.is_archived) precedence.add(held);
      const cycle = rule.is_archived ? undefined : precedence.add(rule);
      if (cycle) return describeCycle(cycle.map(nameOf));
      inForce.set(id, rule);
      return undefined;
    },
  });
}

function linkTurn(turn: ScenarioTurn, links: Links): ScenarioTurn {
  const expect = { ...turn.expect };
  for (const key of BEHAVIOR_EXPECTATIONS) expect[key] = expect[key].map(links.behavior);
  const ended = turn.signals.end_overrides;
  const signals = { ...turn.signals, ...(ended && { end_overrides: ended.map(links.behavior) }) };
  return { ...turn, expect, signals };
}

export function planScenarios(
  planner: Planner,
  scenarios: ImportedItems["scenarios"],
  { scenarios: stored }: Workspace,
  links: Links,
): void {
  const imported = relinked(scenarios, (scenario) => ({
    ...scenario,
    service: links.service(scenario.service),
    persona: scenario.persona && links.persona(scenario.persona),
    turns: scenario.turns.map((turn) => linkTurn(turn, links)),
  }));
  planner.add<Scenario>({
    kind: "scenarios",
    imported,
    stored,
    places: placeItems(imported, stored, ({ name }) => name),
    prepare({ content }, before, notes): Scenario {
      const isGranted = before?.known_gap === content.known_gap && caseHash(before) === caseHash(content);
      if (content.known_gap === "" || isGranted) return content;
      notes.dropped("known_gap", "is left out: only a reviewer can mark a known gap, in the studio.");
      return { ...content, known_gap: "" };
    },
  });
}

export function planWaivers(
  planner: Planner,
  waivers: ImportedItems["waivers"],
  { waivers: stored }: Workspace,
  links: Links,
): void {
  const imported = relinked(waivers, (waiver) => ({
    ...waiver,
    behaviors: waiver.behaviors.map(links.behavior),
  }));
  const subjectOf = ({ check, behaviors, fingerprint }: Waiver): string =>
    JSON.stringify([check, behaviors.toSorted(), fingerprint]);
  planner.add<Waiver>({
    kind: "waivers",
    imported,
    stored,
    places: placeItems(imported, stored, subjectOf),
    label: ({ check }) => check,
    prepare({ content }, before, notes): Waiver | null {
      const isOpenToAuthors = content.is_archived || !needsReviewerToWaive(content.check);
      if (isOpenToAuthors || isDeepStrictEqual(content, before)) return content;
      notes.dropped("waivers", "has one that only a reviewer can give, in the studio. It is left out.");
      return null;
    },
  });
}
