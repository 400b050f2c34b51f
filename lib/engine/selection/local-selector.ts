import { isGuard, isOverride } from "@/lib/domain/behavior";
import { leansOnLastTurn, presses } from "../continuity/follow-up";
import { isAmong, joins } from "../roster";
import { TUNING } from "../tuning";
import { judgeHeld } from "./exits";
import { judgeByClause } from "./judge-by-clause";
import { judgeGuaranteed, judgeHits } from "./judge-hits";
import { judgeSafeguard } from "./judge-safeguard";
import { applies, type Judgement, type WeighedTurn } from "./judgement";
import { isRefused, stayOnTopic } from "./stay-on-topic";

/** An author who saves a message as a counter-example has decided it, in all its pieces. */
function judgeCountered(entry: Judgement["entry"], { reading }: WeighedTurn): Judgement | undefined {
  const text = reading.said.find((one) => isAmong(entry.member.content.counter_examples, one));
  return text === undefined
    ? undefined
    : (judgeGuaranteed(entry) ?? { entry, verdict: "no", reason: { code: "counter_example", text } });
}

function withHits(byConfidence: Judgement, turn: WeighedTurn): Judgement {
  if (byConfidence.reason.code === "counter_example") return byConfidence;
  const byHit = judgeHits(byConfidence.entry, turn);
  return byHit && (applies(byHit) || byConfidence.verdict === "no") ? byHit : byConfidence;
}

/** Its score came from the agent, so "under its threshold" would leave the author puzzled. */
function isOnAgentWordsAlone({ entry, reason }: Judgement, { scores }: WeighedTurn): boolean {
  return (
    reason.code === "under_threshold" &&
    scores.relate(scores.rows, entry.member) &&
    !scores.relate(scores.userRows, entry.member) &&
    scores.evidence(entry.member)[0]?.input !== "quoted"
  );
}

/** What earlier turns make of a candidate. A merge that is the topic is left to `stayOnTopic`. */
function withHistory(judgement: Judgement, turn: WeighedTurn, hasOwnTopic: boolean): Judgement {
  const { carried, messages } = turn;
  const { entry, reason } = judgement;
  const { activation, member } = entry;
  if (activation?.held) return judgeGuaranteed(entry) ?? judgeHeld(judgement, activation, turn);
  if (applies(judgement) || isRefused(judgement)) return judgement;
  if (carried.ended.has(member.id)) return { entry, verdict: "no", reason: { code: "ended_by_caller" } };
  if (!activation)
    return isOnAgentWordsAlone(judgement, turn)
      ? { entry, verdict: "no", reason: { code: "agent_words_only" } }
      : judgement;
  const wasLast = activation.last_turn === carried.turn - 1;
  // What a guard refused is still in the history, where a nudge would get it answered.
  const goesOn = isGuard(member.content)
    ? !hasOwnTopic && presses(messages, wasLast)
    : wasLast &&
      reason.code !== "hedged" &&
      leansOnLastTurn(messages) &&
      (member.ref.safeguard || (isOverride(member.content) && !hasOwnTopic));
  if (goesOn)
    return { entry, verdict: "applies", reason: { code: "follow_up", since_turn: activation.first_turn } };
  return reason.code === "under_threshold" ? { ...judgement, reason: { code: "topic_moved" } } : judgement;
}

/** A behavior with no triggers that is set to join others applies exactly when one of them does. */
export function withPartners(judgements: readonly Judgement[]): Judgement[] {
  return judgements.map((judgement) => {
    const { entry } = judgement;
    if (entry.admittedBy !== "conditions" || !entry.member.content.alongside) return judgement;
    const partner = judgements.find(
      (other) =>
        applies(other) && other.entry.admittedBy !== "conditions" && joins(entry.member, other.entry.member),
    );
    const reason = { code: "alongside", partner: partner?.entry.member.ref.name ?? null } as const;
    return { entry, verdict: partner ? "applies" : "no", reason };
  });
}

/** Judges every candidate with no chat model. */
export function selectLocally(turn: WeighedTurn): Judgement[] {
  const countered = turn.pool.flatMap((entry) => judgeCountered(entry, turn) ?? []);
  const open = turn.pool.filter((entry) => !countered.some((one) => one.entry === entry));
  const safeguards = open
    .filter(({ member }) => member.ref.safeguard)
    .map((entry) => judgeSafeguard(entry, turn));
  const others = open.filter(({ member }) => !member.ref.safeguard);
  const onUserWords = judgeByClause(
    others,
    ({ input }) => input === "user" || input === "quoted",
    turn,
    safeguards.find(applies),
  );
  const hasOwnTopic = onUserWords.some(
    (one) => applies(one) && (one.confidence?.value ?? 0) >= TUNING.merge.fixedThreshold,
  );

  // The agent's words can bring in a merge when the user takes them up, and never an override.
  const merges = others.filter(({ member }) => !isOverride(member.content));
  const leans = leansOnLastTurn(turn.messages);
  const chained = hasOwnTopic
    ? []
    : judgeByClause(
        merges,
        ({ input }) => input === "thought" || (leans && input === "combined"),
        turn,
      ).filter(applies);
  const merged = onUserWords.map((own): Judgement => {
    const taken = isRefused(own) ? undefined : chained.find(({ entry }) => entry === own.entry);
    if (taken) return taken;
    const rival = chained[0]?.entry.member.ref.name;
    if (rival === undefined || !applies(own)) return own;
    const piece = turn.reading.said[0] ?? "";
    return { entry: own.entry, verdict: "no", reason: { code: "better_match", rival, piece } };
  });

  const judgements = [...countered, ...safeguards, ...merged].map((judgement) =>
    withHistory(withHits(judgement, turn), turn, hasOwnTopic),
  );
  return stayOnTopic(judgements, turn).toSorted((a, b) => b.entry.score - a.entry.score);
}

/** One merge is the clear match, and no safeguard is even possible. A chat model would seldom disagree. */
export function isSure(local: readonly Judgement[]): boolean {
  const [only, ...others] = local.filter(
    ({ verdict, entry }) => verdict !== "no" && entry.admittedBy !== "conditions",
  );
  if (!only?.confidence || others.length > 0 || !applies(only)) return false;
  const { member } = only.entry;
  const runnerUp = Math.max(0, ...local.map((one) => (one === only ? 0 : (one.confidence?.value ?? 0))));
  const { confidence, lead } = TUNING.merge.sure;
  const isClear = only.confidence.value >= Math.max(confidence, runnerUp + lead);
  return isClear && !member.ref.safeguard && !isOverride(member.content);
}
