import { workspaceKind } from "@/db/installation-store";
import { addSimulatedTurns, type CountedTurn, readTotals } from "@/db/rollout-counts";
import { openRollout } from "@/db/rollout-store";
import { actorOf } from "@/lib/accounts/permissions";
import { runsOn } from "@/lib/domain/behavior";
import { sha256 } from "@/lib/domain/content-hash";
import { StudioError } from "@/lib/domain/errors";
import {
  CONVERSATIONS,
  outcomeMeasure,
  type Reaction,
  type Rollout,
  SIMULATED_AT_ONCE,
  type Side,
} from "@/lib/domain/rollout";
import { runTurn } from "@/lib/engine";
import { studioDependencies } from "@/lib/quality/scenarios/studio-dependencies";
import { decidedIn } from "@/lib/runtime/reporting/to-record";
import { place } from "@/lib/runtime/split";
import { publishChange } from "@/lib/shipping/releases/publish";
import { submitChange } from "@/lib/shipping/review/submit";
import { checkGuard } from "@/lib/shipping/rollouts/guard";
import { byId } from "@/lib/workspace/drafts";
import { saveItem } from "@/lib/workspace/items";
import type { Studio } from "../studio";
import { SAMPLE_ROLLOUT, sampleEmail } from "./sample-content";

/** Made up: how often a simulated user rates or is helped. The older side always gets `same`. */
const CHANCES: Record<Reaction, Record<"helpful" | "unhelpful" | "resolved", number>> = {
  better: { helpful: 0.38, unhelpful: 0.07, resolved: 0.63 },
  same: { helpful: 0.3, unhelpful: 0.08, resolved: 0.55 },
  worse: { helpful: 0.2, unhelpful: 0.35, resolved: 0.42 },
};

/** Of the changed behaviors' examples, and of the others'. */
const MESSAGES = { changed: 10, others: 30 };

type Played = Record<Side, Omit<CountedTurn, "rollout"> & { escalated: boolean }>;

/** The sample's designer publishes a rewording to 10%, through the gate. */
async function startSampleRollout(studio: Studio): Promise<void> {
  const { behavior: id, title, instruction } = SAMPLE_ROLLOUT;
  const designer = actorOf(sampleEmail("designer"), "designer");
  const latest = byId((await studio.workspace()).behaviors, id);
  if (!latest || latest.hash !== byId((await studio.live())?.behaviors ?? [], id)?.hash) {
    throw new StudioError(
      "conflict",
      `"${id}" has a draft. Publish that, or any other change, to a share first.`,
    );
  }
  const content = { ...latest.content, action: { ...latest.content.action, instruction } };
  await saveItem(studio, "behaviors", { id, content, baseVersion: latest.version, author: designer.name });
  const change = await submitChange(
    studio,
    { title, description: "", items: [{ kind: "behaviors", id }] },
    designer,
  );
  await publishChange(studio, change, { note: "", share: 10 }, designer);
}

/** Real turns on both releases, under the local selector, with the behaviors' examples for messages. */
async function playExamples(studio: Studio, rollout: Rollout): Promise<Played[]> {
  const { behaviors } = await studio.release(rollout.newer);
  const examples = behaviors.flatMap(({ id, content }) => {
    const serviceId = rollout.services.find((service) => runsOn(content, service));
    const isChanged = rollout.behaviors.includes(id);
    const texts = isChanged
      ? [...content.examples, ...content.conversation_triggers]
      : content.examples.slice(0, 1);
    return serviceId ? texts.map((text) => ({ serviceId, text, isChanged })) : [];
  });
  const chosen = [
    ...examples.filter(({ isChanged }) => isChanged).slice(0, MESSAGES.changed),
    ...examples.filter(({ isChanged }) => !isChanged).slice(0, MESSAGES.others),
  ];
  async function play(side: Side, serviceId: string, text: string): Promise<Played[Side]> {
    const snapshot = await studio.release(rollout[side]);
    const input = { snapshot, serviceId, messages: [{ role: "user", text }] } as const;
    const trace = await runTurn(input, studioDependencies(studio, false));
    const { candidates, selection, application } = trace;
    const [engine_ms, escalated] = [
      candidates.ms + selection.ms + application.ms,
      application.escalations.length > 0,
    ];
    return { ...decidedIn(trace), traffic: "live", release: snapshot.number, engine_ms, escalated };
  }
  const played: Played[] = [];
  for (const { serviceId, text } of chosen) {
    const [older, newer] = [await play("older", serviceId, text), await play("newer", serviceId, text)];
    // One timing, drawn many times over, would pass its noise off as a difference between the sides.
    played.push({ older, newer: { ...newer, engine_ms: older.engine_ms } });
  }
  return played;
}

/** From 0 to 1, and the same each time. */
function draw(id: string, purpose: string): number {
  return Number.parseInt(sha256(`${purpose} ${id}`).slice(0, 8), 16) / 2 ** 32;
}

function feedbackOf(id: string, reaction: Reaction): string[] {
  const { helpful, unhelpful, resolved } = CHANCES[reaction];
  const mood = draw(id, "rating");
  return [
    ...(mood < helpful ? ["helpful"] : []),
    ...(mood > 1 - unhelpful ? ["unhelpful"] : []),
    ...(draw(id, "outcome") < resolved ? [outcomeMeasure("resolved")] : []),
  ];
}

/**
 * Adds made-up conversations to the sample's open rollout, and starts one if there is none. They are split, counted
 * and guarded like real ones, but are no decisions, and escalate to nobody.
 */
export async function simulateRollout(studio: Studio, reaction: Reaction): Promise<void> {
  const { database } = studio;
  if ((await workspaceKind(database)) !== "sample") {
    throw new StudioError("not_found", "Only the sample workspace has simulated traffic.");
  }
  if (!(await openRollout(database))) await startSampleRollout(studio);
  const rollout = await openRollout(database);
  const played = rollout ? await playExamples(studio, rollout) : [];
  if (!rollout || played.length === 0) {
    throw new StudioError("conflict", "The rollout's services have no examples to use as messages.");
  }
  const counted = (await readTotals(database, rollout.number)).filter(
    ({ measure }) => measure === CONVERSATIONS,
  );
  const had = counted.reduce((all, { sum }) => all + sum, 0);
  const turns = Array.from({ length: SIMULATED_AT_ONCE }, (_, at) => `simulated-${had + at}`).flatMap(
    (id) => {
      // All are in a split audience. Beside a whole one, half are outside it.
      const isOutside = rollout.share === 100 && draw(id, "audience") < 0.5;
      const split = { ...rollout, audience: isOutside ? rollout.audience : null };
      const { side, placement } = place(split, { conversation_id: id });
      const turn = played[Math.floor(draw(id, "message") * played.length)]?.[side];
      if (!turn || !placement) return [];
      const reported = feedbackOf(id, side === "newer" ? reaction : "same");
      return { turn: { ...turn, rollout: { ...placement, escalated: turn.escalated } }, reported };
    },
  );
  await addSimulatedTurns(database, turns);
  await checkGuard(studio);
}
