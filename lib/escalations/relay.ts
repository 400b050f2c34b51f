import type { LiveEscalation } from "@/lib/runtime/host";
import type { StudioLink } from "@/lib/runtime/studio-link";
import { type RelayedEscalation, relayAnswerSchema } from "./relay-contract";

/** Longer than the studio waits for a webhook. */
const TIMEOUT_MS = 5_000;
const RETRY_MS = 5_000;
const MOST_HELD = 1_000;

/** How a replica delivers: through its studio. What the studio did not take is held in memory and sent late. */
export class EscalationRelay {
  private readonly held = new Map<string, RelayedEscalation>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly link: StudioLink | undefined) {}

  async deliver(raised: LiveEscalation): Promise<boolean> {
    return (await this.send({ ...raised, at: new Date().toISOString() })) === "delivered";
  }

  /** Sends what is held, until the studio fails again. */
  async flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const relayed of [...this.held.values()]) {
      if ((await this.send(relayed)) === "unsent") return;
    }
  }

  private async send(relayed: RelayedEscalation): Promise<"delivered" | "kept" | "unsent"> {
    if (!this.link) return "unsent";
    try {
      const answer = relayAnswerSchema.parse(await this.link.post("/escalations", relayed, TIMEOUT_MS));
      this.held.delete(relayed.id);
      return answer.delivered ? "delivered" : "kept";
    } catch {
      this.hold(relayed);
      return "unsent";
    }
  }

  /** It goes to the back, so that one which the studio refuses holds up no other. */
  private hold(relayed: RelayedEscalation): void {
    this.held.delete(relayed.id);
    if (this.held.size < MOST_HELD) this.held.set(relayed.id, relayed);
    this.timer ??= setTimeout(() => this.flush(), RETRY_MS).unref();
  }
}
