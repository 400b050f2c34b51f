import { normalizePhrase } from "@/lib/domain/phrase";
import type { Hit, Reason } from "@/lib/domain/trace";
import { COMPLAINT } from "../candidates/complaints";
import type { Doubt } from "../candidates/doubts";
import { type Measurements, type Row, round, shorten } from "../candidates/measure";
import type { Member } from "../roster";
import { negationOf } from "./negation";

/** The user's words speak against the behavior, so earlier turns cannot speak for it. */
export const VETOES: readonly Reason["code"][] = ["counter_example", "negated"];

/** A safeguard with fewer triggers than this wins smaller shares, and needs less in proportion. */
const SHARE = { needed: 0.3, fullAtTriggers: 16, toOvercomeCounterExample: 0.45 };

/** A trigger this near, and this much nearer than any harmless message, settles the matter. */
const CLEAR_MATCH = { similarity: 0.5, lead: 0.1 };

/** A keyword has no similarity of its own, so only a counter-example this near can overrule it. */
const OVERRULES_KEYWORD = 0.75;

/** "I don't want to be alive" is a crisis, so negation never counts against a safeguard. */
function negationVeto(text: string, trigger: string, { ref, content }: Member): Reason | undefined {
  if (ref.safeguard) return undefined;
  const ownPhrases = [trigger, ...content.conversation_triggers];
  const cue = negationOf(text, trigger, ownPhrases);
  return cue ? { code: "negated", cue, piece: shorten(text) } : undefined;
}

function counterExampleVeto(row: Row, member: Member, measured: Measurements): Reason | undefined {
  const counter = measured.counterMatch(row, member);
  const { similarity, piece } = measured.evidenceOn(row, member);
  if (!counter || counter.similarity <= similarity) return undefined;
  return { code: "counter_example", ...counter, trigger_similarity: similarity, piece };
}

function soundsHarmless(
  row: Row,
  { text, source, share }: Omit<Doubt, "similarity">,
  needed: number,
): Reason {
  const shares = { share: round(Math.max(0, share)), needed: round(needed) };
  return { code: "sounds_harmless", text, source, ...shares, piece: shorten(row.text) };
}

/**
 * A counter-example vetoes a piece that is nearer to it than to any trigger. For a safeguard the contest with
 * harmless messages has the last word both ways: one near counter-example cannot outvote many triggers.
 */
export function vetoOn(row: Row, member: Member, measured: Measurements): Reason | undefined {
  const doubt = measured.doubtOn(row, member);
  const counter = counterExampleVeto(row, member, measured);
  if (!doubt) return counter ?? negationVeto(row.text, measured.evidenceOn(row, member).trigger, member);
  const complaint = measured.complaintOn(row, member);
  if (counter && (complaint || doubt.share < SHARE.toOvercomeCounterExample)) return counter;
  if (complaint)
    return soundsHarmless(row, { ...complaint, source: "ordinary_message" }, COMPLAINT.triggersShare);
  if (counter) return undefined;

  const { similarity } = measured.evidenceOn(row, member);
  const isClear = similarity >= CLEAR_MATCH.similarity && similarity - doubt.similarity >= CLEAR_MATCH.lead;
  const needed =
    SHARE.needed * Math.min(1, member.content.conversation_triggers.length / SHARE.fullAtTriggers);
  return isClear || doubt.share >= needed ? undefined : soundsHarmless(row, doubt, needed);
}

/** A message that an author saved as a counter-example is vetoed in all its pieces. */
export function vetoOnMessage(member: Member, measured: Measurements): Reason | undefined {
  const whole = measured.userRows.find(({ kind }) => kind === "whole");
  const counter = whole && measured.counterMatch(whole, member);
  const isSaved = whole && counter && normalizePhrase(counter.text) === normalizePhrase(whole.text);
  return isSaved ? counterExampleVeto(whole, member, measured) : undefined;
}

/** Counter-examples and negation speak only to what the user just said. */
export function vetoOnHit(hit: Hit, member: Member, measured: Measurements): Reason | undefined {
  if (hit.target !== "user_message") return undefined;
  const whole = measured.userRows.find(({ kind }) => kind === "whole");
  const needed = hit.kind === "keyword" ? OVERRULES_KEYWORD : hit.score;
  const isNear = whole && (measured.counterMatch(whole, member)?.similarity ?? 0) > needed;
  const counter = isNear ? counterExampleVeto(whole, member, measured) : undefined;
  const matched = hit.kind === "keyword" ? hit.words : [hit.trigger];
  const negations = matched.map((trigger) => negationVeto(hit.piece, trigger, member));
  return counter ?? (negations.every(Boolean) ? negations[0] : undefined);
}
