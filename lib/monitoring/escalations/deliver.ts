import { setTimeout as sleep } from "node:timers/promises";
import { addEscalation, type NewEntry, readEscalation } from "@/db/escalation-store";
import { deliveriesOf } from "@/db/outbox-store";
import { deletionCheck } from "@/db/tombstones";
import { withoutText } from "@/lib/domain/hand-off";
import type { ReleaseRef } from "@/lib/domain/live-service";
import type { Release } from "@/lib/domain/release";
import { webhookBody } from "@/lib/domain/webhook";
import type { LiveEscalation } from "@/lib/runtime/host";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";

/** The user waits this long at most. The attempt itself goes on. */
const WAIT_MS = 3_000;
const CHECK_MS = 20;

/** It may be a rollout's older side, or a replica may be behind or, after a restore, ahead. */
async function releaseFor(studio: Stores, { number }: ReleaseRef): Promise<Release | undefined> {
  const live = await studio.live();
  return live && number < live.number ? studio.release(number) : live;
}

/** Goes by the release that ran. Nothing that was said is kept or sent unless the service opts in there. */
function asAllowed(raised: LiveEscalation, release: Release | undefined): LiveEscalation {
  const { service, escalation } = raised;
  if (release?.services.find(({ id }) => id === service.id)?.content.live.keep_text) return raised;
  return { ...raised, escalation: { ...escalation, summary: withoutText(escalation.summary) } };
}

function entryOf(raised: LiveEscalation, release: Release | undefined, at: string): NewEntry {
  const { id, service, conversation_id, user, turn, turn_id, escalation } = raised;
  const { target, cause, summary } = escalation;
  const behavior = ("behavior" in cause && cause.behavior) || null;
  const source = release?.behaviors.find(({ content }) => content.name === behavior && !content.is_archived);
  const targets = release?.services.find((one) => one.id === service.id)?.content.escalation_targets;
  const named = targets?.find(({ name }) => name === target)?.destination ?? null;
  return {
    ...{ id, at, conversation_id, user, turn, turn_id, target, cause, summary, behavior },
    service_id: service.id,
    service: service.name,
    behavior_id: source?.id ?? null,
    release: raised.release.number,
    destination: target === null ? "inbox" : named,
  };
}

/**
 * Keeps the escalation, and resolves to true once it is in the inbox that it is meant for or a webhook has
 * accepted it. To be queued for a retry is not enough. An id that is sent again is kept and sent once. One from
 * before its conversation was deleted is dropped. `at` is by a clock that is `lagMs` behind ours.
 */
export async function deliverEscalation(
  studio: StoresAnd<"outbox">,
  raised: LiveEscalation,
  at = new Date().toISOString(),
  lagMs = 0,
): Promise<boolean> {
  const { database, outbox } = studio;
  const release = await releaseFor(studio, raised.release);
  const allowed = asAllowed(raised, release);
  const { escalation, ...about } = allowed;
  const entry = entryOf(allowed, release, at);
  if (deletionCheck(database, lagMs)({ ...entry, traffic: "live" })) return false;
  await addEscalation(database, entry, webhookBody("escalation.raised", { ...about, ...escalation }, at));
  void outbox.flush((await deliveriesOf(database, raised.id)).map(({ id }) => id));

  // The database says how it went, since another request or process may be the one that is sending.
  const deadline = performance.now() + WAIT_MS;
  for (;;) {
    const isUnderWay = (await deliveriesOf(database, raised.id)).some(({ attempts }) => attempts === 0);
    if ((await readEscalation(database, raised.id)).delivered_at !== null) return true;
    if (!isUnderWay || performance.now() > deadline) return false;
    await sleep(CHECK_MS);
  }
}
