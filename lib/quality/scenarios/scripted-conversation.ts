import type { Continuity } from "@/lib/domain/continuity";
import type { Message } from "@/lib/domain/conversation";
import type { UserModel } from "@/lib/domain/persona";
import type { TurnEnd } from "@/lib/domain/trace";
import { withFacts } from "@/lib/engine/light";

/** One conversation of a scripted user, as an app would keep it. */
export class ScriptedConversation {
  readonly messages: Message[];
  continuity: Continuity | undefined;
  private readonly facts: string[] = [];

  constructor(
    private readonly opening: string,
    readonly userModel: UserModel,
  ) {
    this.messages = opening ? [{ role: "assistant", text: opening }] : [];
  }

  endTurn({ continuity, remember = [] }: TurnEnd, reply: string | undefined): void {
    if (reply) this.messages.push({ role: "assistant", text: reply });
    this.continuity = continuity;
    this.facts.push(...remember);
  }

  /** The same user's next conversation. Only what was remembered carries over. */
  later(): ScriptedConversation {
    return new ScriptedConversation(this.opening, withFacts(this.userModel, this.facts));
  }
}
