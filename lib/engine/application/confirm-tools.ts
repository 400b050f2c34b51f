import type { Tool } from "@/lib/domain/tool";
import { isPlainYes } from "../plain-answer";
import type { Similarity } from "../ports";
import type { ApplicationInput } from "./application-input";

const ASKS_LEAVE =
  /\b((shall|should|may|can) (i|we)|(want|like) (me )?to|confirm|go ahead|proceed|continue|you sure|ok|okay|all ?right)\b/i;
/** A yes to "keep it, or cancel it?" or to "shall I leave it as it is?" agrees to nothing being done. */
const TURNS_AROUND = /\b(or|not|instead|rather|keep|leave|skip|wait|hold off)\b|n['’]t\b/gi;
const YES_OR_NO = /\byes or no\b/gi;
/** Words that ask for leave, and point back to the sentence before for what it is about. */
const POINTS_BACK =
  /^((shall|should|may|can|i|we|do|would|are|is|you|want|like|me|to|please|confirm|go|ahead|and|proceed|continue|sure|ok|okay|all|right|alright|with|that|this|it|so|now|for|still)\b\W*)+$/i;

/** Show how alike two unrelated texts are to this embedding model. */
const UNRELATED = [
  "Shall I tell you a joke?",
  "Would you like me to explain that again?",
  "Do you want to talk about the weather?",
];
/** How far from an unrelated text toward the tool's own words the question has to be. */
const CLOSENESS = 0.35;

/** What the agent's last question asks leave for, if it asks leave at all. */
function proposalIn(message: string): { question: string; proposal: string } | undefined {
  const sentences = message
    .replace(YES_OR_NO, "")
    .split(/(?<=[.!?][*_"”)]{0,3})\s+|\n+/)
    .filter((sentence) => /\p{L}/u.test(sentence));
  const at = sentences.findLastIndex((sentence) => sentence.includes("?"));
  const question = sentences[at];
  if (!question || !ASKS_LEAVE.test(question)) return undefined;
  const pointsBack = POINTS_BACK.test(question.replace(/^\W+/, ""));
  const proposal = pointsBack ? sentences.slice(Math.max(0, at - 2), at).join(" ") : question;
  return proposal ? { question, proposal } : undefined;
}

function describe({ name, description }: Tool): string {
  return `${name.replace(/[_-]+/g, " ")}. ${description}`.trim();
}

/**
 * The awaiting tool that the user has just said yes to. The agent's last question must ask leave, and be
 * nearer to that tool than to any other of the service's. In doubt there is none, and the agent asks again.
 */
export async function toolConfirmedByUser(
  { service: { tools }, messages, continuity }: ApplicationInput,
  similarity: Similarity,
): Promise<string | undefined> {
  const [asked, answer] = [messages.at(-2), messages.at(-1)];
  const answersExit = continuity.activations.some(({ confirming_exit }) => confirming_exit);
  if (continuity.awaiting_tools.length === 0 || answersExit) return undefined;
  if (asked?.role !== "assistant" || !answer || !isPlainYes(answer.text)) return undefined;
  const found = proposalIn(asked.text);
  if (!found) return undefined;

  const texts = [found.proposal, ...UNRELATED];
  const cosines = await similarity.spokenCosines(texts, tools.map(describe));
  const ofProposal = cosines.subarray(0, tools.length);
  const nearest = ofProposal.indexOf(Math.max(...ofProposal));
  const tool = tools[nearest];
  if (!tool || !continuity.awaiting_tools.includes(tool.name)) return undefined;

  const ownWords = describe(tool).toLowerCase().split(/\W+/);
  const turns = found.question.toLowerCase().match(TURNS_AROUND) ?? [];
  if (turns.some((word) => word === "or" || word === "not" || !ownWords.includes(word))) return undefined;

  const [score = 0, ...unrelated] = texts.map((_, row) => cosines[row * tools.length + nearest] ?? 0);
  const floor = unrelated.reduce((sum, cosine) => sum + cosine) / unrelated.length;
  return score >= floor + CLOSENESS * (1 - floor) ? tool.name : undefined;
}
