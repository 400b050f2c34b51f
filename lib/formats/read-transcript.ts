import { fieldProblems } from "@/lib/domain/errors";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import { type Script, scriptSchema } from "@/lib/domain/script";
import { invalidFile } from "./file-problem";
import { readConversations } from "./read-conversations";

const NAME = "The transcript";

/** A conversation as the playground and scenarios hold it. The agent's messages in a row become one reply. */
export function toScript({ turns }: LabelledConversation): Script {
  const script: Script = { opening: "", turns: [] };
  for (const { role, text } of turns) {
    const said = text.trim();
    if (said === "") continue;
    const after = (earlier?: string): string => (earlier ? `${earlier}\n${said}` : said);
    const last = script.turns.at(-1);
    if (role === "user") script.turns.push({ text: said, signals: {} });
    else if (last) last.reply = after(last.reply);
    else script.opening = after(script.opening);
  }
  return script;
}

/** Reads one pasted conversation, in any form that an import takes. It runs in a browser too. */
export function readTranscript(text: string): Script {
  const conversations = readConversations(new TextEncoder().encode(text), NAME);
  const [conversation] = conversations;
  if (!conversation || conversations.length > 1) {
    const message = `holds ${conversations.length} conversations. Paste one of them. In a table, a "role" column makes the rows one conversation.`;
    throw invalidFile(NAME, [{ message }]);
  }
  const { data, error } = scriptSchema.safeParse(toScript(conversation));
  if (data) return data;
  throw invalidFile(NAME, fieldProblems(error));
}
