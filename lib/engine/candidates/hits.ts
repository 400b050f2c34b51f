import { isGuard, isOverride } from "@/lib/domain/behavior";
import { round, shorten } from "@/lib/domain/display";
import type { Hit } from "@/lib/domain/trace";
import type { KeywordTrigger, TargetedTrigger, TriggerTarget } from "@/lib/domain/triggers";
import type { Similarity } from "../ports";
import { fold } from "../reading/fold";
import { splitIntoPieces } from "../reading/pieces";
import { separateVoices } from "../reading/quoted";
import type { ReadTurn } from "../reading/read";
import type { Member, Roster } from "../roster";
import type { TurnContext } from "../turn-context";
import { lookUp, textsIn } from "../values";
import { KeywordSearch } from "./keywords";

export const RECENT_MESSAGES = 6;

/** A phrase's hit is kept whatever its score, since thresholds can change after a turn is measured. */
export type RawHit =
  | Extract<Hit, { kind: "keyword" }>
  | (Omit<Extract<Hit, { kind: "phrase" }>, "threshold"> & { threshold: number | null });

type Searched = TurnContext & { reading: ReadTurn };

interface Aim {
  target: TriggerTarget;
  variable: string;
}

/** With nothing quoted the message stands as typed, since a keyword may be an emoji. Its repaired spellings follow. */
function ownWords(typed: string, { said, quoted }: ReadTurn): string {
  return (quoted === "" ? [typed, ...said.slice(1)] : said).join("\n");
}

/** The agent's side of the history is hidden from overrides and safeguards: only the user's words start those. */
function textAt({ target, variable }: Aim, { ref, content }: Member, context: Searched): string {
  const { messages, signals } = context;
  switch (target) {
    case "user_message":
      return ownWords(messages.at(-1)?.text ?? "", context.reading);
    case "history":
      return messages
        .slice(-RECENT_MESSAGES)
        .filter(({ role }) => role === "user" || !(ref.safeguard || isOverride(content)))
        .map(({ text }) => separateVoices(text, []).own)
        .join("\n");
    case "agent_reply":
      return messages.findLast(({ role }) => role === "assistant")?.text ?? "";
    case "sub_task":
      return signals.sub_task ?? "";
    case "variable":
      return textsIn(lookUp(signals.variables, variable)).join("\n");
  }
}

function keywordHit(
  trigger: KeywordTrigger,
  text: string,
  searchOf: (text: string) => KeywordSearch,
): RawHit[] {
  const words = searchOf(text).find(trigger);
  if (words.length === 0) return [];
  const { target, variable, guaranteed } = trigger;
  return [{ kind: "keyword", target, variable, piece: shorten(text), words, guaranteed }];
}

async function phraseHit(trigger: TargetedTrigger, text: string, similarity: Similarity): Promise<RawHit[]> {
  const pieces = splitIntoPieces(fold(text)).map((piece) => piece.text);
  if (pieces.length === 0 || trigger.phrases.length === 0) return [];
  const { coverage, nearest } = await similarity.scoreGroups([trigger.phrases], pieces);
  const best = coverage.reduce((top, score, row) => (score > (coverage[top] ?? 0) ? row : top), 0);
  const { target, variable, threshold, phrases } = trigger;
  const found = { piece: shorten(pieces[best] ?? ""), trigger: phrases[nearest[best] ?? 0] ?? "" };
  return [{ kind: "phrase", target, variable, threshold, score: round(coverage[best] ?? 0), ...found }];
}

/** What each behavior's keywords and targeted triggers make of the turn. */
export async function findHits(
  roster: Roster,
  context: Searched,
  similarity: Similarity,
): Promise<Map<Member, RawHit[]>> {
  const searches = new Map<string, KeywordSearch>();
  function searchOf(text: string): KeywordSearch {
    const search = searches.get(text) ?? new KeywordSearch(text);
    searches.set(text, search);
    return search;
  }
  async function hitsOf(member: Member): Promise<[Member, RawHit[]]> {
    const { keywords, targeted_triggers } = member.content;
    const readsQuotes = context.reading.quoted !== "" && (member.ref.safeguard || isGuard(member.content));
    const byKeyword = keywords.flatMap((trigger): RawHit[] => {
      const found = keywordHit(trigger, textAt(trigger, member, context), searchOf);
      if (found.length > 0 || !readsQuotes || trigger.target !== "user_message") return found;
      return keywordHit(trigger, context.reading.quoted, searchOf).map((hit) => ({ ...hit, quoted: true }));
    });
    const byPhrase = await Promise.all(
      targeted_triggers.map((trigger) => phraseHit(trigger, textAt(trigger, member, context), similarity)),
    );
    return [member, [...byKeyword, ...byPhrase.flat()]];
  }
  return new Map(await Promise.all(roster.aiming.map(hitsOf)));
}

/** A threshold of a trigger's own holds only under the embedding model that it was set for. */
export function passingHits(raw: readonly RawHit[], behaviorThreshold: number, isStale: boolean): Hit[] {
  return raw.flatMap((hit): Hit[] => {
    if (hit.kind === "keyword") return [hit];
    const threshold = (isStale ? null : hit.threshold) ?? behaviorThreshold;
    return hit.score > 0 && hit.score >= threshold ? [{ ...hit, threshold }] : [];
  });
}
