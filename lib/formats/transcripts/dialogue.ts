import type { LabelledTurn } from "@/lib/domain/labelled-conversation";
import { LIMITS } from "@/lib/domain/limits";
import { MAX_TURNS } from "@/lib/domain/script";
import { invalidFile } from "../file-problem";
import type { Report } from "../report";
import { ASIDE_NOTE, type Role, roleOf } from "./speakers";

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

function speakerOf(line: string): Role | undefined {
  return roleOf(LABEL.exec(line)?.[1] ?? "");
}

export function opensWithSpeaker(text: string): boolean {
  return speakerOf(text.trimStart().split("\n", 1)[0] ?? "") !== undefined;
}

/** Tells a transcript from a system prompt that quotes an exchange. */
export function isDialogue(text: string): boolean {
  const roles = text.split("\n").flatMap((line) => (line.trim() ? [speakerOf(line)] : []));
  return (
    roles.includes("user") && (roles[0] !== undefined || roles.filter(Boolean).length * 2 > roles.length)
  );
}

/** Reads "User: … / Assistant: …" text. A line with no speaker continues the message above it. */
export function readDialogue(text: string, file: string, report: Report): void {
  function refuse(message: string, line?: number): never {
    throw invalidFile(file, [{ place: line ? `line ${line}` : undefined, message }]);
  }

  const speeches: Speech[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const role = speakerOf(line);
    const current = speeches.at(-1);
    if (role) speeches.push({ role, line: index + 1, lines: [line.replace(LABEL, "")] });
    else if (current) current.lines.push(line);
    else if (line.trim())
      refuse('has no speaker. Begin it with "User:" or "Assistant:", or remove it.', index + 1);
  }

  const turns: LabelledTurn[] = [];
  let userTurns = 0;
  for (const { role, line, lines } of speeches) {
    const said = lines.join("\n").trim();
    if (role === "aside") report.on(file).dropped("", ASIDE_NOTE);
    if (role === "aside" || said === "") continue;
    if (said.length > LIMITS.message) {
      refuse(`begins a message longer than ${LIMITS.message.toLocaleString("en")} characters.`, line);
    }
    if (role === "user" && ++userTurns > MAX_TURNS) {
      refuse(`is past the limit of ${MAX_TURNS.toLocaleString("en")} user turns.`, line);
    }
    turns.push({ role, text: said });
  }
  if (userTurns === 0) refuse('has no message that begins with "User:".');
  report.conversations.push({ id: String(report.conversations.length + 1), turns });
}
