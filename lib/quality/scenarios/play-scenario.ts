import { LIMITS } from "@/lib/domain/limits";
import type { UserModel } from "@/lib/domain/persona";
import { checksReply, type Scenario } from "@/lib/domain/scenario";
import type { CaseResult, CheckResult } from "@/lib/domain/scenario-result";
import type { ScriptTurn } from "@/lib/domain/script";
import type { Snapshot } from "@/lib/domain/snapshot";
import { runTurn, type TurnDependencies } from "@/lib/engine";
import { type Check, failed } from "./check";
import { checkApplication } from "./check-application";
import { checkReply } from "./check-reply";
import { checkSelection } from "./check-selection";
import { ScriptedConversation } from "./scripted-conversation";

export interface Played {
  checks: CheckResult[];
  replies: CaseResult["replies"];
  /** Those of the conversation with the first failure, or else of the last one. */
  turns: ScriptTurn[];
  /** Set if that is a later conversation: how many turns came before it, and what was remembered by then. */
  later?: { turns_before: number; memories: unknown };
  /** A chat model selected, replied or judged. */
  usedModel: boolean;
}

/**
 * Runs every turn, even after a failed one. The model writes a reply only where a check reads it, or where a
 * later check needs a conversation to build on. Later turns see a fixed reply, else the scripted one, else the model's.
 */
export async function playScenario(
  scenario: Scenario,
  { snapshot, names, userModel }: { snapshot: Snapshot; names?: Snapshot; userModel: UserModel },
  dependencies: TurnDependencies,
): Promise<Played> {
  const { replyModel, signal } = dependencies;
  const lastCheckedReply = scenario.turns.findLastIndex(({ expect }) => checksReply(expect));
  const played: Played = {
    checks: [],
    replies: [],
    turns: [],
    usedModel: Boolean(replyModel) && lastCheckedReply >= 0,
  };
  let current = new ScriptedConversation(scenario.opening, userModel);
  let kept = current;
  let reasoning = "";

  for (const [index, { text, reply: scripted, expect, later, ...turn }] of scenario.turns.entries()) {
    if (later) {
      current = current.later();
      reasoning = "";
      if (!played.checks.some(({ status }) => status === "failed")) {
        kept = current;
        played.turns = [];
        played.later = { turns_before: index, memories: current.userModel.memories };
      }
    }
    const { messages, continuity } = current;
    messages.push({ role: "user", text });
    const signals = { ...(reasoning && { inner_thought: reasoning }), ...turn.signals };
    const needsReply = checksReply(expect) || (!scripted && index < lastCheckedReply);
    const explain = expect.in_pool.length + expect.selected.length > 0 ? snapshot.behaviors.length : 0;
    const trace = await runTurn(
      {
        snapshot,
        serviceId: scenario.service,
        messages,
        userModel: current.userModel,
        signals,
        continuity,
        explain,
      },
      { ...dependencies, replyModel: needsReply ? replyModel : undefined },
    );
    signal?.throwIfAborted();

    const { degraded, model } = trace.selection;
    const checks: Check[] = [
      ...(degraded
        ? [failed(null, "error", `The chat model failed to select. ${degraded.detail}`)]
        : [
            ...checkSelection(expect, trace, snapshot, names),
            ...checkApplication(expect, trace.application),
          ]),
      ...(await checkReply(expect, { messages, trace }, { model: replyModel, signal })),
    ];
    played.checks.push(...checks.map((check) => ({ turn: index + 1, ...check })));
    if (checksReply(expect) && trace.reply) played.replies.push({ turn: index + 1, text: trace.reply.text });
    played.usedModel ||= model !== null;

    const fixed = trace.application.fixed_reply?.text;
    const written = fixed ? undefined : trace.reply?.text.trim().slice(0, LIMITS.message);
    const said = fixed ?? scripted ?? written;
    current.endTurn(trace.end, said);
    if (current === kept) played.turns.push({ text, signals, ...(said && !fixed && { reply: said }) });
    reasoning = scripted ? "" : (trace.reply?.reasoning.trim().slice(-LIMITS.message) ?? "");
  }
  return played;
}
