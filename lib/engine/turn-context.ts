import type { Message, Signals } from "@/lib/domain/conversation";
import type { UserModel } from "@/lib/domain/persona";

/** What the caller tells the engine about a turn. The last message is the user's. */
export interface TurnContext {
  messages: readonly Message[];
  userModel: UserModel;
  signals: Signals;
}
