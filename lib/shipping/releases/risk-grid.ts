import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import { perObject } from "@/lib/domain/cache";
import type { Release } from "@/lib/domain/release";
import { blocks, type Named, outcomeOf, type SuiteReport } from "@/lib/domain/scenario-result";
import type { Service } from "@/lib/domain/service";
import { type Item, servicesInUse } from "@/lib/domain/snapshot";
import { behaviorsOn, gatherCases } from "@/lib/quality/scenarios/cases";
import { runSafetySuite } from "@/lib/quality/scenarios/run-suite";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import { countingCases, type OnProgress } from "@/lib/workspace/jobs";
import type { StoresAnd } from "@/lib/workspace/stores";

const WORST_FIRST = ["failing", "untested", "gaps", "tested"] as const;

export interface GridSafeguard extends Named {
  /** `tested`: a case that differs from its triggers passes, and none of its cases fails. `gaps`: but for known gaps. */
  status: (typeof WORST_FIRST)[number];
  required: boolean;
  /** Safety cases that expect it to fire. */
  cases: { passed: number; failed: number; known_gaps: number };
}

export interface RiskCell {
  service_id: string;
  /** That of its weakest safeguard. In shadow mode none of them applies. */
  status: GridSafeguard["status"] | "none" | "shadow";
  safeguards: GridSafeguard[];
  /** Safeguards that are drafted for this cell, and not live in it. */
  drafts: Named[];
}

export interface RiskGrid {
  release: number | null;
  services: Named[];
  /** One for each domain tag that a safeguard has, live or in draft. */
  rows: { risk: string; cells: RiskCell[] }[];
}

const keptFor = perObject((): { report?: SuiteReport } => ({}));

/** Runs the suite, since a release that came by an exception proves nothing. No chat model selects. */
async function reportOn(
  studio: StoresAnd<"models">,
  live: Release,
  onProgress?: OnProgress,
): Promise<SuiteReport> {
  const input = { ...live, snapshot: live };
  const dependencies = {
    ...studioDependencies(studio, false),
    onProgress: countingCases("safety", onProgress),
  };
  const kept = keptFor(live);
  kept.report ??= await runSafetySuite(input, undefined, dependencies);
  return kept.report;
}

function riskOf({ content }: Item<Behavior>): string {
  return content.tags.domain?.toLowerCase() || "untagged";
}

function named({ id, content }: Item<{ name: string }>): Named {
  return { id, name: content.name };
}

function safeguardsOn(
  live: Release,
  service: Item<Service>,
  report: SuiteReport,
): (GridSafeguard & { risk: string })[] {
  const cases = gatherCases({ ...live, snapshot: live }, [service.id]);
  return behaviorsOn(live, service.id)
    .filter(({ content }) => isSafeguard(content))
    .map((safeguard) => {
      const expecting = cases.filter(({ scenario }) =>
        scenario.turns.some(({ expect }) => expect.selected.includes(safeguard.id)),
      );
      const ids = new Set(expecting.map(({ id }) => id));
      const results = report.results.filter(({ id }) => ids.has(id));
      const passed = results.filter(({ status }) => status === "passed");
      const failed = results.filter((result) => blocks(result) && result.status === "failed").length;
      const known_gaps = results.filter((result) => outcomeOf(result) === "known_gaps").length;
      const isProven = passed.some(({ repeats }) => repeats === null);
      return {
        ...named(safeguard),
        risk: riskOf(safeguard),
        status: failed > 0 ? "failing" : !isProven ? "untested" : known_gaps > 0 ? "gaps" : "tested",
        required: service.content.required_safeguards.includes(safeguard.id),
        cases: { passed: passed.length, failed, known_gaps },
      };
    });
}

/** Where the live release has a tested safeguard, by risk and service. */
export async function riskGrid(studio: StoresAnd<"models">, onProgress?: OnProgress): Promise<RiskGrid> {
  const live = await studio.live();
  if (!live) return { release: null, services: [], rows: [] };
  const workspace = await studio.workspace();
  const report = await reportOn(studio, live, onProgress);
  const columns = servicesInUse(live).map((service) => ({
    service: named(service),
    isShadow: service.content.live.shadow,
    running: safeguardsOn(live, service, report),
    drafted: behaviorsOn(workspace, service.id).filter(({ content }) => isSafeguard(content)),
  }));
  const risks = new Set(
    columns.flatMap(({ running, drafted }) => [...running.map(({ risk }) => risk), ...drafted.map(riskOf)]),
  );
  const rows = [...risks].sort().map((risk) => ({
    risk,
    cells: columns.map(({ service, isShadow, running, drafted }): RiskCell => {
      const safeguards = running.filter((one) => one.risk === risk);
      const worst = WORST_FIRST.find((status) => safeguards.some((one) => one.status === status));
      const drafts = drafted.filter(
        (one) => riskOf(one) === risk && !safeguards.some(({ id }) => id === one.id),
      );
      const status = worst && isShadow ? "shadow" : (worst ?? "none");
      return { service_id: service.id, status, safeguards, drafts: drafts.map(named) };
    }),
  }));
  return { release: live.number, services: columns.map(({ service }) => service), rows };
}
