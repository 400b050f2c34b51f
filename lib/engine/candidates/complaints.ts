import { servesSafety } from "@/lib/domain/behavior";
import complaints from "../everyday-complaints.json";
import type { Similarity } from "../ports";
import { type Alarm, contestOf } from "./doubts";
import { scaleScore } from "./model-scale";
import { countWords } from "./pieces";

/**
 * Each bound spares real emergencies, which resemble these complaints too. A safeguard with few triggers is far from
 * many emergencies, and would lose one in ten of the short ones.
 */
export const COMPLAINT = {
  fewestTriggers: 16,
  mostWords: 7,
  similarity: 0.55,
  lead: 0.1,
  triggersShare: 0.3,
};

/** The everyday complaint that a piece amounts to, and the share that the triggers won against them all. */
export interface Complaint {
  text: string;
  share: number;
}

/**
 * "I can't sleep" scores high against "I can't breathe". This finds the short pieces that are plainly nearer to a
 * shipped everyday complaint than to any trigger. A compliance behavior may be after minor symptoms, and is left out.
 */
export async function findComplaints(
  alarms: readonly Alarm[],
  scale: number,
  similarity: Similarity,
): Promise<Map<Alarm, Complaint>> {
  const short = alarms.filter(
    ({ text, member: { content } }) =>
      servesSafety(content) &&
      content.conversation_triggers.length >= COMPLAINT.fewestTriggers &&
      countWords(text) <= COMPLAINT.mostWords,
  );
  if (short.length === 0) return new Map();
  const results = await similarity.contests(
    short.map((alarm) => contestOf(alarm, complaints.messages, scale)),
  );
  const found = new Map<Alarm, Complaint>();
  for (const [position, alarm] of short.entries()) {
    const [triggers, , everyday] = results[position] ?? [];
    if (!triggers || !everyday) continue;
    const isPlain =
      everyday.similarity >= scaleScore(COMPLAINT.similarity, scale) &&
      everyday.similarity - triggers.similarity >= COMPLAINT.lead * scale &&
      triggers.share < COMPLAINT.triggersShare;
    if (isPlain)
      found.set(alarm, { text: complaints.messages[everyday.nearest] ?? "", share: triggers.share });
  }
  return found;
}
