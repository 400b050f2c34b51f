import type { Statement } from "better-sqlite3";
import { eq, inArray, lt, sql } from "drizzle-orm";
import { cached } from "@/lib/domain/cache";
import { appliedIn, type DecisionRecord, isSimulated, unsureOf } from "@/lib/domain/decision";
import {
  CONVERSATIONS,
  isOutcome,
  type Placement,
  type Rollout,
  type Total,
  TURNS_LEFT_OUT,
} from "@/lib/domain/rollout";
import { type Database, write } from "./database";
import { openRolloutWithin } from "./rollout-store";
import { rolloutConversations, rollouts, rolloutTotals } from "./schema/rollouts";

export type CountedTurn = Pick<
  DecisionRecord,
  | "traffic"
  | "service_id"
  | "release"
  | "rollout"
  | "mode"
  | "degraded"
  | "engine_ms"
  | "behaviors"
  | "weight"
>;

/** How often a conversation has had each thing. Its `latency` is a sum, and `conversations` is its turns. */
type Counts = Partial<Record<string, number>>;

// These run for every turn of a rollout, and building a query costs more than running it.
const READ = "select counts from rollout_conversations where conversation = ? and share = ? and side = ?";
const KEEP = `insert into rollout_conversations (conversation, share, side, at, counts) values (?, ?, ?, ?, ?)
  on conflict do update set at = excluded.at, counts = excluded.counts`;
const ADD_TOTAL = `insert into rollout_totals (rollout, share, side, measure, sum, squares)
  values (@rollout, @share, @side, @measure, @sum, @squares)
  on conflict do update set sum = sum + excluded.sum, squares = squares + excluded.squares`;

/** What one conversation adds to a measure: 1 if it ever had that, or its mean latency. */
function valueIn(counts: Counts, measure: string): number {
  const count = counts[measure] ?? 0;
  return measure === "latency" ? count / (counts[CONVERSATIONS] ?? 1) : Number(count > 0);
}

/** Keeps a rollout's totals in step with its conversations. Use it within the transaction that writes what it counts. */
export class RolloutTally {
  private readonly totals = new Map<string, Total>();
  private readonly read: Statement<[string, number, string], string>;
  private readonly keep: Statement;

  constructor(
    private readonly database: Database,
    private readonly rollout: Rollout,
  ) {
    this.read = database.$client.prepare<[string, number, string], string>(READ).pluck();
    this.keep = database.$client.prepare(KEEP);
  }

  static ofRealTraffic(database: Database): RolloutTally | undefined {
    const rollout = openRolloutWithin(database);
    return rollout && !rollout.simulated ? new RolloutTally(database, rollout) : undefined;
  }

  /** `reported` has the measures of the feedback that arrived ahead of the turn. */
  add(turn: CountedTurn, reported: readonly string[]): void {
    if (isSimulated(turn.traffic) || !this.rollout.services.includes(turn.service_id)) return;
    // It had a side, but its conversation is outside a replica's sample.
    if (turn.rollout === null) return;
    if (turn.rollout?.number === this.rollout.number) {
      this.change(turn.rollout, {
        [CONVERSATIONS]: 1,
        changed: Number(appliedIn(turn).some(({ id }) => this.rollout.behaviors.includes(id))),
        overrides: Number(turn.mode === "OVERWRITE"),
        unsure: unsureOf(turn).length,
        escalations: Number(turn.rollout.escalated),
        degraded: Number(turn.degraded !== null || turn.rollout.reply_failed === true),
        latency: turn.engine_ms,
        ...Object.fromEntries(reported.map((measure) => [measure, 1])),
      });
    } else if (turn.release === this.rollout.older || turn.release === this.rollout.newer) {
      this.total({ share: 0, side: "older" }, TURNS_LEFT_OUT).sum += turn.weight ?? 1;
    }
  }

  /** A rating is of its turn. An outcome is of the whole conversation, whichever service it ended on. */
  report(turn: Pick<CountedTurn, "rollout" | "service_id">, measure: string, by: 1 | -1): void {
    const { rollout: placement, service_id } = turn;
    if (!isOutcome(measure) && !this.rollout.services.includes(service_id)) return;
    if (placement?.number === this.rollout.number) this.change(placement, { [measure]: by });
  }

  save(): void {
    const add = this.database.$client.prepare(ADD_TOTAL);
    for (const total of this.totals.values()) add.run({ ...total, rollout: this.rollout.number });
  }

  private change(placement: Placement, more: Record<string, number>): void {
    const key = [placement.conversation, placement.share, placement.side] as const;
    const before: Counts = JSON.parse(this.read.get(...key) ?? "{}");
    const after = { ...before };
    for (const [measure, count] of Object.entries(more)) after[measure] = (before[measure] ?? 0) + count;
    // Feedback on a turn that was not counted.
    if (!after[CONVERSATIONS]) return;
    this.keep.run(...key, new Date().toISOString(), JSON.stringify(after));
    for (const measure of Object.keys(more)) {
      const [was, is] = [valueIn(before, measure), valueIn(after, measure)];
      if (was === is) continue;
      const total = this.total(placement, measure);
      total.sum += is - was;
      total.squares += is ** 2 - was ** 2;
    }
  }

  private total({ share, side }: Pick<Total, "share" | "side">, measure: string): Total {
    const key = `${share} ${side} ${measure}`;
    return cached(this.totals, key, () => ({ share, side, measure, sum: 0, squares: 0 }));
  }
}

export async function readTotals(database: Database, number: number): Promise<Total[]> {
  return database.select().from(rolloutTotals).where(eq(rolloutTotals.rollout, number)).all();
}

/** From then on the open rollout counts these alone. What it had counted of real traffic is dropped. */
export async function addSimulatedTurns(
  database: Database,
  turns: readonly { turn: CountedTurn; reported: string[] }[],
): Promise<void> {
  await write(database, (transaction) => {
    const rollout = openRolloutWithin(transaction);
    if (!rollout) return;
    if (!rollout.simulated) {
      transaction.delete(rolloutTotals).where(eq(rolloutTotals.rollout, rollout.number)).run();
      transaction.update(rollouts).set({ simulated: true }).where(eq(rollouts.number, rollout.number)).run();
    }
    const tally = new RolloutTally(database, rollout);
    for (const { turn, reported } of turns) tally.add(turn, reported);
    tally.save();
  });
}

/** Deletes up to `most` that were last heard of before an instant, and gives how many. */
export async function pruneRolloutConversations(
  database: Database,
  before: string,
  most: number,
): Promise<number> {
  const rowid = sql`rowid`;
  const old = database
    .select({ rowid })
    .from(rolloutConversations)
    .where(lt(rolloutConversations.at, before))
    .limit(most);
  return database.delete(rolloutConversations).where(inArray(rowid, old)).run().changes;
}
