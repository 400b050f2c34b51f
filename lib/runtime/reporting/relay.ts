import { setTimeout as sleep } from "node:timers/promises";
import { cached } from "@/lib/domain/cache";
import { messageOf } from "@/lib/domain/errors";
import { withoutText } from "@/lib/domain/hand-off";
import type { LiveEscalation } from "@/lib/runtime/host";
import type { Log } from "@/lib/runtime/telemetry/log";
import type { Recipient } from "./recipients";
import type { RelayedEscalation } from "./relay-contract";
import { type EscalationStore, nameOf } from "./spool";

/** The user waits this long at most. The attempt itself goes on. */
const WAIT_MS = 5_000;
const RETRY_MS = 5_000;
const ERASE_EVERY_MS = 3_600_000;
const DAY_MS = 86_400_000;

export interface RelayParts {
  spool: EscalationStore;
  /** Without one, escalations wait for a start that has one, or for a studio on the same data folder. */
  recipient: Recipient | undefined;
  /** Of the bundles that run now. */
  signers: () => readonly string[];
  retentionDays: number;
  log: Log;
}

function wordless(relayed: RelayedEscalation): RelayedEscalation {
  const { escalation } = relayed;
  return { ...relayed, escalation: { ...escalation, summary: withoutText(escalation.summary) } };
}

/** How a replica delivers: each escalation is stored before it is sent, and stays there until it is taken. */
export class EscalationRelay {
  private readonly sending = new Map<string, Promise<boolean | undefined>>();
  private readonly stopped = new AbortController();
  private lastRefused = "";
  private lastProblem = "";

  constructor(private readonly parts: RelayParts) {}

  /** Resolves to whether a person has been reached. */
  async deliver(raised: LiveEscalation, from: { signer: string; keepsText: boolean }): Promise<boolean> {
    const { spool, recipient } = this.parts;
    const whole = { ...raised, at: new Date().toISOString() };
    const relayed = from.keepsText ? whole : wordless(whole);
    const name = nameOf(from.signer, raised.id, recipient !== undefined);
    await spool.write(name, relayed);
    return (await Promise.race([this.send(name, relayed), sleep(WAIT_MS, false, { ref: false })])) === true;
  }

  /** Sends what waits, now and from then on. */
  async keepSending(): Promise<void> {
    const { signal } = this.stopped;
    let erasedAt = 0;
    do {
      await this.flush();
      if (Date.now() - erasedAt < ERASE_EVERY_MS) continue;
      erasedAt = Date.now();
      await this.eraseOldText();
    } while (await sleep(RETRY_MS, true, { signal, ref: false }).catch(() => false));
  }

  /** One last try, which an absent recipient does not draw out. */
  async stop(): Promise<void> {
    this.stopped.abort();
    await Promise.race([this.flush(), sleep(WAIT_MS, undefined, { ref: false })]);
  }

  waiting(): Promise<string[]> {
    return this.parts.spool.list(this.parts.signers());
  }

  /** Stops at the first failure, and next begins after it, so that one which is refused holds up no other. */
  async flush(): Promise<void> {
    const names = await this.waiting();
    if (!this.parts.recipient) return;
    const first = Math.max(
      0,
      names.findIndex((name) => name > this.lastRefused),
    );
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      const relayed = await this.parts.spool.read(name);
      if (!relayed || (await this.send(name, relayed)) !== undefined) continue;
      this.lastRefused = name;
      return;
    }
  }

  /** Undefined if it was not taken. */
  private send(name: string, relayed: RelayedEscalation): Promise<boolean | undefined> {
    return cached(this.sending, name, () =>
      this.attempt(name, relayed).finally(() => this.sending.delete(name)),
    );
  }

  private async attempt(name: string, relayed: RelayedEscalation): Promise<boolean | undefined> {
    const { recipient, spool, log } = this.parts;
    if (!recipient) return undefined;
    try {
      const isDelivered = await recipient(relayed);
      await spool.remove(name);
      this.lastProblem = "";
      return isDelivered;
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== this.lastProblem) log.warn({ event: "escalations_waiting" }, problem);
      this.lastProblem = problem;
      return undefined;
    }
  }

  private async eraseOldText(): Promise<void> {
    const { spool, retentionDays } = this.parts;
    for (const name of await this.waiting()) {
      const relayed = await spool.read(name);
      const isOld = relayed && Date.now() - Date.parse(relayed.at) > retentionDays * DAY_MS;
      if (isOld && relayed.escalation.summary.messages.length > 0) await spool.write(name, wordless(relayed));
    }
  }
}
