import { cached, perObject } from "@/lib/domain/cache";
import { contentHash } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Matching } from "@/lib/domain/service";
import {
  type GroupScores,
  limitsFor,
  type Roster,
  rosterFor,
  type Similarity,
  type Weight,
} from "@/lib/engine";
import type { DraftTarget } from "@/lib/quality/trials/draft-target";
import { CASES, dealInto, type LeftOut, labelsOf, usableCases } from "./cases";
import { type Curve, curveOf } from "./curve";
import { FITS } from "./fit";
import {
  type Confusion,
  type Figures,
  figuresOf,
  type Outcome,
  type Tally,
  tallyOf,
  topConfusions,
} from "./outcomes";
import { ownMatching, play, type Run } from "./play-cases";

/** Asks the worker each question once. A calibration goes over the same cases many times, with the same phrases. */
function remembering(similarity: Similarity): Similarity {
  const hashOf = perObject((phrases: object) => contentHash(phrases));
  const scores = new Map<string, Promise<GroupScores>>();
  const weights = new Map<string, Promise<Weight[][]>>();
  return {
    ...similarity,
    scoreGroups: (groups, texts) =>
      cached(scores, JSON.stringify([hashOf(groups), texts]), () => similarity.scoreGroups(groups, texts)),
    weigh: (weighings) =>
      cached(
        weights,
        JSON.stringify(
          weighings.map(({ sides, ...rest }) => [
            rest,
            sides.map((side) => ({ ...side, phrases: hashOf(side.phrases) })),
          ]),
        ),
        () => similarity.weigh(weighings),
      ),
  };
}

const PARTS = 3;

/** The runs over the cases: as things stand, the fits and the test of each part, the last fits, the curve. */
const PASSES = 1 + PARTS * (FITS.length + 1) + FITS.length + 1;

interface Shift<Value = number> {
  before: Value;
  after: Value;
}

export interface CalibrationReport {
  /** What to save on top of that version of the service, and the settings in it that moved. */
  service: {
    version: number;
    matching: Matching;
    changes: (Shift<number | null> & { setting: string })[];
    /** Settings that were made for another embedding model, and go back to automatic. */
    cleared: string[];
  };
  /** The threshold that the draft runs at, and whether it is a new one of its own. */
  behavior: Shift & { own: boolean };
  /** How many of the draft's other triggers lose a threshold that was set for another embedding model. */
  cleared_triggers: number;
  embedding_model: string;
  /** After: each case is scored with thresholds that were fitted without it. */
  held_out: Shift<Figures>;
  held_out_behavior: Shift<Tally>;
  confusions: Confusion[];
  curve: Curve;
  expecting_nothing: number;
  left_out: LeftOut;
}

export interface CalibrationDependencies {
  similarity: Similarity;
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (done: number) => void;
}

function tooFew(usable: number, { repeats, unknown_labels }: LeftOut): StudioError {
  const sentences = [
    `Calibrating takes at least ${CASES.fewest} labelled cases, and ${usable} can be used.`,
    repeats > 0 && `Left out for repeating a trigger, a counter-example or another case: ${repeats}.`,
    unknown_labels.length > 0 &&
      `No active behavior of this service has these names: ${unknown_labels.slice(0, 5).join(", ")}.`,
  ];
  return new StudioError("invalid", sentences.filter(Boolean).join(" "));
}

const THRESHOLDS = [
  "floor",
  "threshold",
  "safeguard_floor",
  "safeguard_threshold",
  "switch_threshold",
] as const;

/** Only what moved is written, so the rest stays automatic. */
function serviceReport(before: Roster, after: Roster): CalibrationReport["service"] {
  const { version, content } = before.service;
  const [earlier, matching] = [ownMatching(before), ownMatching(after)];
  const inForce = { ...earlier, ...before.thresholds };
  const changes = [...THRESHOLDS, "switch_margin" as const]
    .filter((setting) => earlier[setting] !== matching[setting])
    .map((setting) => ({ setting, before: inForce[setting], after: matching[setting] }));
  if (changes.length === 0) return { version, matching: content.matching, changes, cleared: [] };
  const cleared = THRESHOLDS.filter(
    (name) => content.matching[name] !== earlier[name] && matching[name] === null,
  );
  return { version, matching, changes, cleared };
}

function thresholdsIn({ draft }: DraftTarget): number {
  return draft.content.targeted_triggers.filter(({ threshold }) => threshold !== null).length;
}

/** Fits the service's thresholds and the draft's own to labelled cases, and cross-validates the fit. Saves nothing. */
export async function calibrateDraft(
  target: DraftTarget,
  given: readonly LabelledConversation[],
  { similarity: worker, signal, onProgress }: CalibrationDependencies,
): Promise<CalibrationReport> {
  const similarity = remembering(worker);
  const before = await rosterFor(target, similarity);
  const { cases, leftOut } = usableCases(given, before.members);
  if (cases.length < CASES.fewest) throw tooFew(cases.length, leftOut);

  const expecting_nothing = labelsOf(cases).filter((label) => label === "").length;
  const mayFall = expecting_nothing >= CASES.toFallBelowAutomatic;
  let passes = 0;
  function runOn(some: readonly LabelledConversation[]): Run {
    const pass = passes++;
    function onTurn(done: number, total: number): void {
      signal?.throwIfAborted();
      onProgress?.((pass + done / total) / PASSES);
    }
    return { cases: some, similarity, onTurn };
  }
  async function fitOn(some: readonly LabelledConversation[]): Promise<DraftTarget> {
    let fitted = target;
    for (const fit of FITS) fitted = await fit(fitted, { ...runOn(some), mayFall });
    return fitted;
  }

  const asItStands = await play(target, runOn(cases));
  const heldOut: Outcome[] = [];
  const parts = dealInto(PARTS, cases);
  for (const part of parts) {
    const fitted = await fitOn(parts.filter((other) => other !== part).flat());
    heldOut.push(...(await play(fitted, runOn(part))));
  }
  const fitted = await fitOn(cases);
  const after = await rosterFor(fitted, similarity);

  const own = new Set([target.draft.id]);
  return {
    service: serviceReport(before, after),
    behavior: {
      before: limitsFor(target.draft.content, before.thresholds, before.modelId).threshold,
      after: limitsFor(fitted.draft.content, after.thresholds, after.modelId).threshold,
      own: fitted.draft !== target.draft,
    },
    cleared_triggers: thresholdsIn(target) - thresholdsIn(fitted),
    embedding_model: after.modelId,
    held_out: { before: figuresOf(asItStands), after: figuresOf(heldOut) },
    held_out_behavior: { before: tallyOf(asItStands, own), after: tallyOf(heldOut, own) },
    confusions: topConfusions(heldOut),
    curve: await curveOf(before, fitted, runOn(cases)),
    expecting_nothing,
    left_out: leftOut,
  };
}
