import { isDeepStrictEqual } from "node:util";
import { createRelease, type Publication } from "@/db/publish-store";
import type { Change } from "@/lib/domain/change";
import { StudioError } from "@/lib/domain/errors";
import {
  type Approval,
  type Evidence,
  modelsNamedBy,
  type ReleaseContent,
  type ReleaseException,
} from "@/lib/domain/release";
import { ENGINE_VERSION } from "@/lib/engine";
import type { ReviewItem } from "@/lib/shipping/review/assess";
import { keyFields } from "@/lib/workspace/drafts";
import { type Production, proposedWith, type ReviewState, waitingIn } from "@/lib/workspace/review-state";
import { barredVersions, refuse, rolloutInTheWay } from "./blockers";
import { examine, type Proposal } from "./examine";
import { knownGaps, selfApprovals } from "./exceptions";
import type { Inspection } from "./inspect";
import { planRollout, type RolloutPlan } from "./rollout-plan";

/** The ordinary way: drafts of a change, laid over what is live. */
interface Shipping extends Pick<Proposal, "drafts" | "actor" | "onProgress"> {
  change: Change;
  /** Without one, it goes to everyone. */
  plan?: RolloutPlan;
}

/** Content that goes live without approvals. The exceptions are shown on the release, and audited. */
export interface Excepted {
  content: ReleaseContent;
  exceptions: Extract<
    ReleaseException,
    { kind: "withdrawal" | "rollback" | "rollout_side" | "rollout_ended" | "sample" }
  >[];
  inspection?: Inspection;
  rollout?: Publication["rollout"];
}

export type Signed = Pick<Publication, "author" | "note">;
type Decision = Omit<Publication, keyof Signed | "base" | "engine">;

function evidenceOf({ safety, services }: Inspection): Evidence | null {
  return safety && { ok: safety.ok, models: safety.models, summary: safety.summary, services };
}

function approvalsOf(items: readonly ReviewItem[]): Approval[] {
  return items.flatMap(({ kind, id, name, after: { version, hash }, verdicts }) =>
    verdicts.map(({ reviewer, reason, at }) => ({ kind, id, name, version, hash, reviewer, reason, at })),
  );
}

async function decideShipping(
  reviewState: ReviewState,
  { change, plan, ...proposal }: Shipping,
): Promise<Decision> {
  const { drafts } = proposal;
  refuse(rolloutInTheWay(reviewState));
  const starts = plan && planRollout(reviewState, proposedWith(reviewState, drafts), plan);
  const { proposed, items, ...inspection } = await examine(reviewState, {
    ...proposal,
    verdicts: change.verdicts,
    fresh: true,
  });
  refuse(inspection.blockers);

  const shipsModels = drafts.some(({ kind }) => kind === "models");
  if (shipsModels && !isDeepStrictEqual(proposed.models, modelsNamedBy(reviewState.studio.models.settings))) {
    throw new StudioError(
      "conflict",
      "The models were changed while this was being checked. Nothing was published.",
    );
  }
  return {
    content: proposed,
    rollout: starts && { starts },
    exceptions: selfApprovals(items),
    approvals: approvalsOf(items),
    evidence: evidenceOf(inspection),
    latest: [
      ...drafts.flatMap(({ kind, id, after }) =>
        kind === "models" ? [] : { list: kind, id, version: after.version },
      ),
      ...proposed.waivers.map(({ id, version }) => ({ list: "waivers" as const, id, version })),
    ],
    shipment: {
      number: change.number,
      revision: change.revision,
      items: drafts.map(keyFields),
      completes: drafts.length === waitingIn(reviewState, change).length,
    },
  };
}

/** Commits only if what the decision rests on has not moved. No exception lets a withdrawn version through. */
async function commit(production: Production, decision: Decision, signed: Signed): Promise<number> {
  const { database, liveNumber: base } = production;
  async function cleared<Side extends Pick<Decision, "content" | "exceptions">>(side: Side): Promise<Side> {
    refuse(barredVersions(production, side.content));
    return { ...side, exceptions: [...side.exceptions, ...(await knownGaps(database, side.content))] };
  }
  let { rollout } = decision;
  if (rollout && "continues" in rollout && rollout.older)
    rollout = { ...rollout, older: await cleared(rollout.older) };
  return createRelease(database, {
    ...(await cleared(decision)),
    ...signed,
    rollout,
    base,
    engine: ENGINE_VERSION,
  });
}

/** Gives the number of the release. It tests outside any transaction. */
export async function passGate(
  reviewState: ReviewState,
  shipping: Shipping,
  signed: Signed,
): Promise<number> {
  return commit(reviewState, await decideShipping(reviewState, shipping), signed);
}

/** The one other way to a release. */
export async function passByException(
  production: Production,
  { inspection, ...excepted }: Excepted,
  signed: Signed,
): Promise<number> {
  const evidence = inspection ? evidenceOf(inspection) : null;
  return commit(production, { ...excepted, approvals: [], evidence, latest: [], shipment: null }, signed);
}
