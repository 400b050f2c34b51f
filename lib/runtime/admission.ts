import type { Message, Signals } from "@/lib/domain/conversation";
import { StudioError } from "@/lib/domain/errors";

export const DEFAULT_MAX_TURNS = 64;

const LONG_TURN_CHARACTERS = 5_000;
const CHARACTERS_PER_PLACE = 10_000;
/** Most of a history that is replayed has been embedded before. */
const REPLAY_DISCOUNT = 4;

export interface Claim {
  /** Each key has one share for its short turns, and one for its long turns. */
  share: string;
  /** Set for a long turn, which takes this many places. Any other work takes one. */
  places?: number;
}

function charactersIn(messages: readonly Message[]): number {
  return messages.reduce((sum, { text }) => sum + text.length, 0);
}

/** Goes by the text that a turn has to read. The messages from position `from` on have not been run. */
export function turnClaim(
  caller: string,
  { messages, signals }: { messages: readonly Message[]; signals?: Signals },
  from: number,
): Claim {
  const signalled = (signals?.inner_thought?.length ?? 0) + (signals?.sub_task?.length ?? 0);
  const replayed = charactersIn(messages.slice(from, -2)) / REPLAY_DISCOUNT;
  const size = charactersIn(messages.slice(-2)) + signalled + replayed;
  if (size <= LONG_TURN_CHARACTERS) return { share: `short ${caller}` };
  return { share: `long ${caller}`, places: Math.ceil(size / CHARACTERS_PER_PLACE) };
}

export interface Holdings {
  limit: number;
  /** Places by share. It is the server's own map, which goes on changing. */
  held: ReadonlyMap<string, number>;
}

/** The other replicas. One that cannot be heard counts as absent, so neither method fails. */
export interface Peers {
  tell(own: Holdings): void;
  /** Tells them too. `equalPart` is of all replicas' places, between all shares that hold any. */
  ask(own: Holdings, share: string): Promise<{ heldElsewhere: number; equalPart: number }>;
}

const TOO_MANY_LONG = "This key has too many long turns under way. Try again in a moment.";
const HAS_ITS_SHARE = "This key has its share of a busy server. Try again in a moment.";

/**
 * Bounds the work in hand, and refuses at once what does not fit, so that no queue grows. One share may use all
 * that is free. When nothing is, those with less than an equal part still get in, up to twice the limit.
 */
export class Admission {
  active = 0;
  readonly held = new Map<string, number>();

  constructor(
    readonly limit: number,
    private readonly peers?: Peers,
  ) {
    peers?.tell(this);
  }

  private get mostForLong(): number {
    return Math.ceil(this.limit / 2);
  }

  private get taken(): number {
    return [...this.held.values()].reduce((sum, places) => sum + places, 0);
  }

  /** Takes a place. Call the result to give it back; more calls do nothing. */
  enter({ share, places }: Claim): () => void {
    const wanted = Math.min(places ?? 1, this.mostForLong);
    if (places && (this.held.get(share) ?? 0) + wanted > this.mostForLong) {
      throw new StudioError("rate_limited", TOO_MANY_LONG);
    }
    this.expectRoom(share, wanted);
    this.hold(share, wanted);
    let left = false;
    return () => {
      if (!left) this.hold(share, -wanted);
      left = true;
    };
  }

  async run<Result>(claim: Claim, work: () => Promise<Result>): Promise<Result> {
    const before = this.held.get(claim.share) ?? 0;
    const leave = this.enter(claim);
    try {
      if (this.peers) await this.expectRoomAmong(this.peers, claim, before);
      return await work();
    } finally {
      leave();
      this.peers?.tell(this);
    }
  }

  /** A key's limits count what it holds on every replica. A short turn that finds room waits for no answer. */
  private async expectRoomAmong(peers: Peers, { share, places }: Claim, before: number): Promise<void> {
    const [here, isFull] = [this.held.get(share) ?? 0, this.taken > this.limit];
    if (!places && !isFull) return peers.tell(this);
    const { heldElsewhere, equalPart } = await peers.ask(this, share);
    if (places && here + heldElsewhere > this.mostForLong)
      throw new StudioError("rate_limited", TOO_MANY_LONG);
    if (isFull && before + heldElsewhere >= equalPart) throw new StudioError("rate_limited", HAS_ITS_SHARE);
  }

  private expectRoom(share: string, wanted: number): void {
    const taken = this.taken + wanted;
    if (taken <= this.limit) return;
    const own = this.held.get(share) ?? 0;
    const shares = this.held.size + (own === 0 ? 1 : 0);
    const isWithinShare = own < this.limit / shares;
    if (isWithinShare && taken <= 2 * this.limit) return;
    if (isWithinShare || shares === 1) {
      throw new StudioError("unavailable", "This server is at its limit. Try again in a moment.");
    }
    throw new StudioError("rate_limited", HAS_ITS_SHARE);
  }

  private hold(share: string, change: number): void {
    const places = (this.held.get(share) ?? 0) + change;
    if (places === 0) this.held.delete(share);
    else this.held.set(share, places);
    this.active += Math.sign(change);
  }
}
