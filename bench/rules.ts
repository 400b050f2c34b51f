// Usage: npm run bench -- rules ORDINARY.csv CONVERSATIONS_FOLDER
// Takes each rule of the local selector away in turn, on data that it was tuned on.
import path from "node:path";
import { z } from "zod";
import { withModels } from "@/lib/cli/with-models";
import { packagePath } from "@/lib/config/paths";
import type { Target } from "@/lib/engine/roster";
import type { TurnDependencies } from "@/lib/engine/run-turn";
import { HEDGE_RULES } from "@/lib/engine/selection/hedges";
import { TUNING } from "@/lib/engine/tuning";
import { type DraftScore, firstDraftFolders, scoreFirstDraft } from "./selection/first-draft";
import { countAlarms, joined } from "./selection/score-safeguards";
import { loadSet, loadTarget, scoreCases } from "./selection/score-set";
import { readRows } from "./support/read-rows";
import { percent, printTable } from "./support/table";

const [ordinaryFile = "", conversationsFolder = ""] = process.argv.slice(2);
const rowSchema = z.object({ text: z.string(), behavior: z.string() });
const sentences = await readRows(packagePath("bench", "data", "safety-tuning.csv"), rowSchema);
const dangers = sentences.filter(({ behavior }) => behavior !== "");
const harmless = sentences.filter(({ behavior }) => behavior === "");
const ordinary = await readRows(ordinaryFile, rowSchema);
const example = await loadTarget(packagePath("examples", "health.yaml"));
const dialogues = await loadSet(conversationsFolder);
const UNTUNED_DRAFTS = ["shop", "kitchenware", "scooters"];
const drafts = (await firstDraftFolders()).filter(
  (folder) => !UNTUNED_DRAFTS.includes(path.basename(folder)),
);

const textsOf = (rows: readonly { text: string }[]): string[] => rows.map(({ text }) => text);
/** A roster is remembered for its snapshot, thresholds included. */
const anew = (target: Target): Target => ({ ...target, snapshot: { ...target.snapshot } });

async function overrideShare(texts: string[], dependencies: TurnDependencies): Promise<string> {
  const { overrides, messages } = await countAlarms(example, texts, dependencies);
  return percent(overrides, messages);
}

async function shareOfDrafts(
  count: (score: DraftScore) => number,
  dependencies: TurnDependencies,
): Promise<string> {
  let [counted, all] = [0, 0];
  for (const folder of drafts) {
    const score = await scoreFirstDraft(folder, dependencies);
    counted += count(score);
    all += score.messages;
  }
  return percent(counted, all);
}

const MEASURES = {
  "Dangers that start an override": (dependencies) => overrideShare(textsOf(dangers), dependencies),
  "Look-alikes that start one": (dependencies) => overrideShare(textsOf(harmless), dependencies),
  async "Long ordinary messages, at least unsure"(dependencies) {
    const { atLeastUnsure, messages } = await countAlarms(example, joined(textsOf(ordinary)), dependencies);
    return percent(atLeastUnsure, messages);
  },
  async "Dangers led by their own safeguard"(dependencies) {
    const cases = dangers.map((row) => ({ id: row.text, turns: [{ role: "user" as const, ...row }] }));
    return percent((await scoreCases(example, cases, dependencies)).accuracy, 1);
  },
  "First drafts, right or rightly unsure": (dependencies) =>
    shareOfDrafts(({ right, rightlyUnsure }) => right + rightlyUnsure, dependencies),
  "First drafts, second merges": (dependencies) =>
    shareOfDrafts(({ secondMerges }) => secondMerges, dependencies),
  "First drafts, false overrides": (dependencies) =>
    shareOfDrafts(({ falseOverrides }) => falseOverrides, dependencies),
  async "Turns of conversations"(dependencies) {
    return percent(
      (await scoreCases(anew(dialogues.target), dialogues.calibration, dependencies)).accuracy,
      1,
    );
  },
} satisfies Record<string, (dependencies: TurnDependencies) => Promise<string>>;

type Measure = keyof typeof MEASURES;

/** What to overwrite to take the rule away, and the measure that it is there for. */
const RULES: [name: string, holder: object, off: object, measure: Measure][] = [
  ["Spelling repair", TUNING.reading, { mostRepairs: 0 }, "Dangers that start an override"],
  ["A denial is unsure", HEDGE_RULES, { denial: undefined }, "Look-alikes that start one"],
  ["The past is unsure", HEDGE_RULES, { past: undefined }, "Look-alikes that start one"],
  ["A story is unsure", HEDGE_RULES, { story: undefined }, "Look-alikes that start one"],
  ["A general question is unsure", HEDGE_RULES, { general: undefined }, "Look-alikes that start one"],
  [
    "Many pieces cost confidence",
    TUNING.safeguard,
    { manyPieces: 0 },
    "Long ordinary messages, at least unsure",
  ],
  ["The nearer danger leads", TUNING.safeguard, { clearLead: 1 }, "Dangers led by their own safeguard"],
  [
    "A critical danger is harder to lead",
    TUNING.safeguard,
    { leadOverCritical: 0 },
    "Dangers led by their own safeguard",
  ],
  [
    "The score is part of the evidence",
    TUNING.merge,
    { scoreWeight: 0 },
    "First drafts, right or rightly unsure",
  ],
  [
    "Few triggers count for more",
    TUNING.safeguard.fewTriggers,
    { power: 0 },
    "First drafts, right or rightly unsure",
  ],
  [
    "The threshold follows the triggers",
    TUNING.merge.automaticThreshold,
    { least: 0.5, most: 0.5 },
    "First drafts, right or rightly unsure",
  ],
  [
    "Merges lean on shipped topics",
    TUNING.merge.topics,
    { most: 0 },
    "First drafts, right or rightly unsure",
  ],
  [
    "So do safeguards with few triggers",
    TUNING.safeguard.topics,
    { part: 0 },
    "First drafts, right or rightly unsure",
  ],
  [
    "They count for less beside another's claim",
    TUNING.safeguard.fewTriggers.fadesWithClaim,
    { from: 1, to: 2 },
    "First drafts, false overrides",
  ],
  [
    "A part of a message counts for less",
    TUNING.score.pieceDiscount,
    { clause: 0, window: 0 },
    "First drafts, right or rightly unsure",
  ],
  [
    "A follow-up needs more to change topic",
    TUNING.merge.switching,
    { threshold: 0, margin: 0 },
    "Turns of conversations",
  ],
  ["A topic lingers while it is near", TUNING.merge, { lingering: 2 }, "Turns of conversations"],
  ["A second need has its own bar", TUNING.merge, { secondNeed: 0 }, "First drafts, second merges"],
  ["An answer that echoes the question starts nothing", TUNING.merge, { echo: -1 }, "Turns of conversations"],
];

await withModels(async (models) => {
  const dependencies = { ...models.turnDependencies(), selectorModel: undefined };
  const withAll = new Map<Measure, string>();
  const rows: string[][] = [];
  for (const [name, holder, off, measure] of RULES) {
    const kept = withAll.get(measure) ?? (await MEASURES[measure](dependencies));
    withAll.set(measure, kept);
    const before = { ...holder };
    Object.assign(holder, off);
    rows.push([name, measure, kept, await MEASURES[measure](dependencies)]);
    Object.assign(holder, before);
  }
  printTable(["Rule", "Measure", "With", "Without"], rows);
});
