import { LIMITS } from "@/lib/domain/limits";
import { MAX_TURNS, type Script } from "@/lib/domain/script";
import { invalidFile } from "./file-problem";

type Role = "user" | "assistant" | "system";

const SPEAKERS: Record<Role, string[]> = {
  user: ["user", "human", "customer", "client", "patient", "member", "caller"],
  assistant: ["assistant", "agent", "ai", "bot", "chatbot"],
  system: ["system"],
};
const ROLES = new Map(
  (Object.keys(SPEAKERS) as Role[]).flatMap((role) => SPEAKERS[role].map((name) => [name, role] as const)),
);

const TIME = String.raw`(?:\[[^\]]{1,40}\]|\([^)]{1,40}\)|\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?)`;
/** As in `User:`, `**Agent:**`, `> user :`, `[10:02] User:` and `User (10:02):`. */
const LABEL = new RegExp(
  String.raw`^[\s>*#_-]{0,12}(?:${TIME}[\s*_-]{0,4})?([a-z]{2,12})[\s*_]{0,4}(?:${TIME}[\s*_]{0,4})?[:：](?:\*\*|__)?`,
  "i",
);

interface Speech {
  role: Role;
  line: number;
  lines: string[];
}

function refuse(message: string, line?: number): never {
  throw invalidFile("The transcript", [{ place: line ? `line ${line}` : undefined, message }]);
}

function splitBySpeaker(text: string): Speech[] {
  const speeches: Speech[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [label = "", name = ""] = LABEL.exec(line) ?? [];
    const role = ROLES.get(name.toLowerCase());
    const current = speeches.at(-1);
    if (role) speeches.push({ role, line: index + 1, lines: [line.slice(label.length)] });
    else if (current) current.lines.push(line);
    else if (line.trim())
      refuse('has no speaker. Begin it with "User:" or "Assistant:", or remove it.', index + 1);
  }
  return speeches;
}

function withinLimit(text: string, line: number): string {
  if (text.length <= LIMITS.message) return text;
  return refuse(`begins a message longer than ${LIMITS.message.toLocaleString("en")} characters.`, line);
}

/**
 * Reads "User: … / Assistant: …" text. A line with no speaker continues the message above it.
 * System messages are left out, since the service's prompt takes their place.
 */
export function readTranscript(text: string): Script {
  const script: Script = { opening: "", turns: [] };
  for (const { role, line, lines } of splitBySpeaker(text)) {
    const said = lines.join("\n").trim();
    if (role === "system" || said === "") continue;
    const after = (earlier?: string): string => withinLimit(earlier ? `${earlier}\n${said}` : said, line);
    const last = script.turns.at(-1);
    if (role === "user") script.turns.push({ text: after(), signals: {} });
    else if (last) last.reply = after(last.reply);
    else script.opening = after(script.opening);
    if (script.turns.length > MAX_TURNS) {
      refuse(`is past the limit of ${MAX_TURNS.toLocaleString("en")} user turns.`, line);
    }
  }
  if (script.turns.length === 0) refuse('has no message that begins with "User:".');
  return script;
}
