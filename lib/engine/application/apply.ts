import type { UserModel } from "@/lib/domain/persona";
import type { ApplicationStage, Escalation, ReplyChecks } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
import { unsureSection, wordingSection } from "./behavior-sections";
import { fitBudget } from "./budget";
import { composePrompt, estimateTokens, joinPrompt } from "./compose-prompt";
import { resolveConduct } from "./conduct";
import { toolConfirmedByUser } from "./confirm-tools";
import { binding, ifReplyFails, raiseEscalations } from "./escalations";
import { ruleOnGuards } from "./guards";
import { offerTools } from "./offer-tools";
import { guardReply } from "./reply-guard";
import { checksOf, listRules } from "./rules";
import { fillTemplate } from "./template";
import { conductNote, confirmationNote, escalationNote, exitNote } from "./turn-notes";
import { resolveTurnPolicy } from "./turn-policy";

/** Resolves to whether the escalation reached its target. */
export type Deliver = (escalation: Escalation) => Promise<boolean>;

/** A fixed reply was reviewed as it stands, so it is added to and never cut. */
function fixedReply(
  speaking: readonly Chosen[],
  checks: ReplyChecks,
  userModel: UserModel,
): ApplicationStage["fixed_reply"] {
  if (!speaking[0]) return null;
  const replies = speaking.map(({ content }) => fillTemplate(content.action.fixed_reply, userModel));
  const { text } = guardReply(replies.join("\n\n"), { ...checks, forbidden_content: [] });
  return { text, by: speaking[0].content.name };
}

/** Stage 3: turns the behaviors that apply into a prompt, tools, and the rules that code holds the reply to. */
export async function apply(
  selected: ApplicationInput,
  deliver?: Deliver,
): Promise<Omit<ApplicationStage, "ms">> {
  const guards = ruleOnGuards(selected);
  const input = { ...selected, applied: guards.applied, shutOut: guards.shutOut };
  const { service, state, applied, userModel, messages, signals } = input;
  const behaviors = applied.map(({ content }) => content);
  const conduct = resolveConduct(service, behaviors);
  const turn_policy = resolveTurnPolicy(service, state, behaviors);
  const tools = offerTools(input, conduct, toolConfirmedByUser(input));
  // A yes answers only one question.
  const questions = applied
    .flatMap((behavior) => (behavior.exitQuestion ? [{ behavior, text: behavior.exitQuestion }] : []))
    .slice(0, 1);
  const escalations = await Promise.all(
    raiseEscalations(input, conduct).map(async (raised) =>
      deliver ? { ...raised, delivered: await deliver(raised) } : raised,
    ),
  );
  const rules = listRules(input, { guards, questions, tools, escalations, conduct, turn_policy });
  const checks = checksOf(rules);

  const carriedOver = binding(input).filter((behavior) => !applied.includes(behavior));
  const whole = [
    ...composePrompt({
      ...input,
      results: signals.results,
      unmasked: applied.filter(({ isUnmasked }) => isUnmasked),
    }),
    unsureSection(input.unsure, userModel),
    ...carriedOver.map((safeguard) => wordingSection(safeguard, userModel, true)),
    confirmationNote(service, tools, questions.length === 0),
    conductNote(input, conduct),
    escalationNote(escalations, applied),
    exitNote(questions),
  ].filter(({ lines }) => lines.length > 0);
  const { sections, budget } = fitBudget(whole, messages, service.token_budget);
  const prompt = joinPrompt(sections);

  return {
    sections,
    prompt,
    tokens: estimateTokens(prompt),
    tools,
    turn_policy,
    conduct,
    rules,
    checks,
    fixed_reply: fixedReply(guards.speaking, checks, userModel),
    dropped_guards: guards.dropped,
    escalations,
    ...ifReplyFails(input),
    budget,
  };
}
