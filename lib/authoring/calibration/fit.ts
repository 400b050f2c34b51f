import { withThreshold } from "@/lib/domain/edits";
import { withDraft } from "@/lib/domain/snapshot";
import { calibrate, limitsFor, type Member, type Roster, rosterFor } from "@/lib/engine";
import type { DraftTarget } from "@/lib/quality/trials/draft-target";
import { CASES, labelsOf } from "./cases";
import { figuresOf } from "./outcomes";
import { ownMatching, type Run, withMatching } from "./play-cases";
import { sweep } from "./sweep";

export interface Fitting extends Run {
  /** Whether a threshold may fall below the automatic one. A safeguard's always may, down to its floor. */
  mayFall: boolean;
}

function casesOf(members: readonly Member[], { cases }: Run): number {
  const names = new Set(members.map(({ ref }) => ref.name));
  return labelsOf(cases).filter((label) => names.has(label)).length;
}

/** The behaviors, safeguards or the rest, that use the service's threshold. */
export function followers({ members, modelId }: Roster, safeguard: boolean): Member[] {
  return members.filter(
    ({ ref, content }) =>
      ref.safeguard === safeguard && (content.threshold === null || content.threshold_model !== modelId),
  );
}

/** The one threshold for all the movers that costs least. A tie goes to the value nearest the one in use. */
async function cheapest(
  target: DraftTarget,
  movers: Member[],
  run: Run,
  lowest = 0,
): Promise<number | undefined> {
  const [first] = movers;
  if (!first) return undefined;
  const { thresholds, modelId } = await rosterFor(target, run.similarity);
  const { threshold: current } = limitsFor(first.content, thresholds, modelId);
  const mayRise = movers.every(
    (member) => !member.ref.safeguard || casesOf([member], run) >= CASES.toRaiseSafeguard,
  );
  const ids = new Set(movers.map(({ id }) => id));
  const steps = await sweep(
    target,
    {
      movers: ids,
      highest: mayRise ? undefined : current,
      marks: lowest > 0 ? [current, lowest] : [current],
      summarize: figuresOf,
    },
    run,
  );
  const distance = ({ threshold }: { threshold: number }): number => Math.abs(threshold - current);
  const [best] = steps
    .filter(({ threshold }) => threshold >= Math.min(lowest, current))
    .sort((a, b) => a.summary.cost - b.summary.cost || distance(a) - distance(b));
  return best?.threshold === current ? undefined : best?.threshold;
}

async function fitSafeguards(target: DraftTarget, run: Run): Promise<DraftTarget> {
  const roster = await rosterFor(target, run.similarity);
  const movers = followers(roster, true);
  // One safeguard's misses are a reason to move that safeguard, which the draft's own threshold does.
  const others = movers.filter(({ id }) => id !== target.draft.id);
  if (casesOf(others, run) === 0) return target;
  const safeguard_threshold = await cheapest(target, movers, run);
  if (safeguard_threshold === undefined) return target;
  return withMatching(target, { ...ownMatching(roster), safeguard_threshold });
}

async function fitOthers(target: DraftTarget, run: Fitting): Promise<DraftTarget> {
  const roster = await rosterFor(target, run.similarity);
  // With few cases that they should catch, the best threshold would be one that silences them all.
  const others = followers(roster, false).filter(({ id }) => id !== target.draft.id);
  if (casesOf(others, run) < CASES.forServiceThreshold) return target;
  const { snapshot, threshold: best } = await calibrate(target, run.cases, run.similarity, run.onTurn);
  const fitted = snapshot.services.find(({ id }) => id === target.serviceId)?.content.matching;
  if (!fitted) return target;
  const automatic = withMatching(target, { ...ownMatching(roster), threshold: null });
  const lowest = run.mayFall
    ? 0
    : Math.min(
        (await rosterFor(automatic, run.similarity)).thresholds.threshold,
        roster.thresholds.threshold,
      );
  const threshold = Math.max(best, lowest);
  // An automatic threshold that is already the best stays automatic, and goes on following the triggers.
  const isUnmoved = threshold === roster.thresholds.threshold;
  return withMatching(target, {
    ...fitted,
    threshold: isUnmoved ? ownMatching(roster).threshold : threshold,
  });
}

async function fitDraft(target: DraftTarget, run: Fitting): Promise<DraftTarget> {
  const { memberById, modelId, thresholds } = await rosterFor(target, run.similarity);
  const member = memberById.get(target.draft.id);
  if (!member || casesOf([member], run) < CASES.forOwnThreshold) return target;
  const { content } = target.draft;
  const automatic = limitsFor({ ...content, threshold: null }, thresholds, modelId).threshold;
  const threshold = await cheapest(
    target,
    [member],
    run,
    run.mayFall || member.ref.safeguard ? 0 : automatic,
  );
  if (threshold === undefined) return target;
  const draft = { ...target.draft, content: { ...content, ...withThreshold(content, threshold, modelId) } };
  return { ...target, draft, snapshot: withDraft(target.snapshot, draft) };
}

/** In order: each one fits on what the last one left. A threshold that the cases say nothing of stays. */
export const FITS = [fitSafeguards, fitOthers, fitDraft];
