import { and, desc, eq, inArray, lt, or, sql } from "drizzle-orm";
import {
  appliedIn,
  type DecisionRecord,
  isSimulated,
  type Rating,
  REAL_TRAFFIC,
} from "@/lib/domain/decision";
import { MOST_OUTCOMES, outcomeMeasure } from "@/lib/domain/rollout";
import { appendAudit } from "./audit-store";
import { Tally } from "./daily-counts";
import { type Database, write } from "./database";
import { decisionsOf, type RecordedConversation } from "./recorded-conversation-queries";
import { RolloutTally } from "./rollout-counts";
import { dailyDrops, decisions, feedback, outcomes } from "./schema/decisions";
import { rolloutConversations } from "./schema/rollouts";
import { deletionCheck, tombstoneEntry } from "./tombstones";

// These run for every turn, and building a query costs more than running it.
const ADD_DECISION = `insert into decisions
  (id, at, traffic, source, service_id, "release", conversation_id, turn, mode, selector, degraded, engine_ms, near_miss, label, weight, behaviors, enforcement, rollout)
  values (@id, @at, @traffic, @source, @service_id, @release, @conversation_id, @turn, @mode, @selector, @degraded, @engine_ms, @near_miss, @label, @weight, @behaviors, @enforcement, @rollout)
  on conflict do nothing`;
const ADD_TEXT = "insert into decision_texts (decision, traffic, service_id, text) values (?, ?, ?, ?)";
const ADD_ACTIVATION = `insert into activations (decision, behavior_id, version, traffic, conversation_id, turn, at)
  values (?, ?, ?, ?, ?, ?, ?) on conflict do nothing`;
const APPLIED_BEFORE =
  "select 1 from activations where traffic = ? and behavior_id = ? and conversation_id = ? and turn < ? limit 1";
const RATING = "select rating from feedback where decision_id = ?";
const OUTCOMES = `select name from outcomes
  where ("of" = 'turn' and id = ?) or ("of" = 'conversation' and id = ? and at >= ?)`;

/** With their daily counts. An id that is already kept changes nothing, so a batch can be sent twice. */
export async function addDecisions(
  database: Database,
  records: readonly DecisionRecord[],
  dropped = 0,
  lagMs = 0,
): Promise<void> {
  const { $client } = database;
  const addDecision = $client.prepare(ADD_DECISION);
  const addText = $client.prepare(ADD_TEXT);
  const addActivation = $client.prepare(ADD_ACTIVATION);
  const appliedBefore = $client.prepare(APPLIED_BEFORE);
  const ratingOf = $client.prepare<[string], { rating: Rating }>(RATING);
  const earlyOutcomes = $client.prepare<[string, string | null, string], { name: string }>(OUTCOMES);
  const wasDeleted = deletionCheck(database, lagMs);
  await write(database, (transaction) => {
    const tally = new Tally();
    const sides = RolloutTally.ofRealTraffic(database);
    for (const { text, ...record } of records) {
      if (wasDeleted(record)) continue;
      const { traffic, service_id, conversation_id, turn, at } = record;
      // A trace knows only of an unbroken run. A return after a gap shows in what is stored.
      const behaviors = record.behaviors.map((score) =>
        score.outcome === "applied" && turn > 1 && appliedBefore.get(traffic, score.id, conversation_id, turn)
          ? { ...score, repeat: true }
          : score,
      );
      const near_miss = Number(behaviors.some((score) => score.near_miss));
      const added = addDecision.run({
        ...record,
        near_miss,
        weight: record.weight ?? null,
        behaviors: JSON.stringify(behaviors),
        enforcement: record.enforcement && JSON.stringify(record.enforcement),
        rollout: record.rollout ? JSON.stringify(record.rollout) : null,
      });
      if (added.changes === 0) continue;
      if (text) addText.run(added.lastInsertRowid, traffic, service_id, JSON.stringify(text));
      for (const { id, version } of appliedIn(record)) {
        addActivation.run(added.lastInsertRowid, id, version, traffic, conversation_id, turn, at);
      }
      tally.add({ ...record, behaviors });
      const early = ratingOf.get(record.id);
      if (early) tally.rate(record, early.rating, 1);
      if (!sides) continue;
      const reported = record.rollout ? earlyOutcomes.all(record.id, conversation_id, at) : [];
      sides.add(record, [
        ...(early ? [early.rating] : []),
        ...reported.map(({ name }) => outcomeMeasure(name)),
      ]);
    }
    tally.save(database);
    sides?.save();
    if (dropped === 0) return;
    transaction
      .insert(dailyDrops)
      .values({ day: new Date().toISOString().slice(0, 10), dropped })
      .onConflictDoUpdate({
        target: dailyDrops.day,
        set: { dropped: sql`${dailyDrops.dropped} + ${dropped}` },
      })
      .run();
  });
}

/** A turn has one rating, the latest. It is counted once the turn is recorded. */
export async function rateDecision(database: Database, id: string, rating: Rating): Promise<void> {
  await write(database, (transaction) => {
    const earlier = transaction.select().from(feedback).where(eq(feedback.decision_id, id)).get();
    transaction
      .insert(feedback)
      .values({ decision_id: id, rating, at: new Date().toISOString() })
      .onConflictDoUpdate({ target: feedback.decision_id, set: { rating } })
      .run();
    const decision = transaction.select().from(decisions).where(eq(decisions.id, id)).get();
    if (!decision) return;
    const tally = new Tally();
    if (earlier) tally.rate(decision, earlier.rating, -1);
    tally.rate(decision, rating, 1);
    tally.save(database);
    const sides = RolloutTally.ofRealTraffic(database);
    if (earlier) sides?.report(decision, earlier.rating, -1);
    sides?.report(decision, rating, 1);
    sides?.save();
  });
}

/** One of a conversation goes to its latest turn, or to the turn that was under way. */
export async function addOutcome(
  database: Database,
  outcome: Omit<typeof outcomes.$inferInsert, "at">,
): Promise<void> {
  const { of, id, name } = outcome;
  const at = new Date().toISOString();
  await write(database, (transaction) => {
    transaction
      .insert(outcomes)
      .values({ ...outcome, at })
      .onConflictDoUpdate({ target: [outcomes.of, outcomes.id, outcomes.name], set: { at } })
      .run();
    const its =
      of === "turn" ? eq(decisions.id, id) : decisionsOf({ conversation_id: id, traffics: REAL_TRAFFIC });
    const decision = transaction
      .select()
      .from(decisions)
      .where(its)
      .orderBy(desc(decisions.at))
      .limit(1)
      .get();
    const sides = RolloutTally.ofRealTraffic(database);
    if (decision) sides?.report(decision, outcomeMeasure(name), 1);
    sides?.save();
  });
}

/** Those among the latest that were reported, the commonest first. */
export async function outcomeNames({ $client }: Database): Promise<string[]> {
  const latest = "select name from outcomes order by rowid desc limit 10000";
  const query = `select name from (${latest}) group by name order by count(*) desc, name limit ${MOST_OUTCOMES}`;
  return $client.prepare<[], string>(query).pluck().all();
}

/**
 * Their copies in the playground go with them. The daily counts and a rollout's totals stay, since they name no conversation. Gives how many
 * decisions there were.
 */
export async function deleteDecisionsOf(
  database: Database,
  which: RecordedConversation,
  actor: string,
): Promise<number> {
  return write(database, (transaction) => {
    const its = decisionsOf(which);
    const ids = transaction.select({ id: decisions.id }).from(decisions).where(its);
    transaction.delete(feedback).where(inArray(feedback.decision_id, ids)).run();
    const hashes = transaction
      .select({ hash: sql`${decisions.rollout} ->> 'conversation'` })
      .from(decisions)
      .where(its);
    transaction.delete(rolloutConversations).where(inArray(rolloutConversations.conversation, hashes)).run();
    const isReal = !which.traffics.some(isSimulated);
    const ofConversation = and(eq(outcomes.of, "conversation"), eq(outcomes.id, which.conversation_id));
    const ofTurns = and(eq(outcomes.of, "turn"), inArray(outcomes.id, ids));
    if (isReal) transaction.delete(outcomes).where(or(ofConversation, ofTurns)).run();
    const { changes } = transaction.delete(decisions).where(its).run();
    // Even with no turn here, since a replica or a backup may hold some.
    appendAudit(transaction, tombstoneEntry(which, changes, actor));
    return changes;
  });
}

/** Deletes up to `most` real decisions from before an instant, and gives how many. */
export async function pruneDecisions(database: Database, before: string, most: number): Promise<number> {
  return write(database, (transaction) => {
    const old = transaction
      .select({ sequence: decisions.sequence })
      .from(decisions)
      .where(and(inArray(decisions.traffic, REAL_TRAFFIC), lt(decisions.at, before)))
      .limit(most);
    const { changes } = transaction.delete(decisions).where(inArray(decisions.sequence, old)).run();
    if (changes < most) {
      for (const table of [feedback, outcomes]) transaction.delete(table).where(lt(table.at, before)).run();
    }
    return changes;
  });
}
