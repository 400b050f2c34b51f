import type { Message } from "./conversation";
import type { UserModel } from "./persona";

export interface LabelledTurn extends Message {
  /** The name of the behavior that should apply. Empty expects nothing; null or absent is unlabelled. */
  behavior?: string | null;
}

export interface LabelledConversation {
  id: string;
  user_model?: UserModel;
  turns: LabelledTurn[];
}

export function userTurnsOf(conversations: readonly LabelledConversation[]): LabelledTurn[] {
  return conversations.flatMap(({ turns }) => turns).filter(({ role }) => role === "user");
}
