import { isSafeguard } from "@/lib/domain/behavior";
import type { Conduct } from "@/lib/domain/conduct";
import type { PromptSection } from "@/lib/domain/prompt";
import type { Service } from "@/lib/domain/service";
import type { Escalation, ToolOffer } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
import { EMERGENCY_FIRST, NO_FALSE_HANDOFF } from "./conduct-lines";
import { confirmingQuestion } from "./confirm-tools";
import { ENGINE_NOTE, section } from "./section";
import { inline } from "./template";

export interface ExitQuestion {
  behavior: Chosen;
  text: string;
}

const ASK_FOR_YES =
  "When one is needed, state the consequence of using it, and end your reply with its question, word for word. A yes to any other question does not count.";

/** `mayAsk` is false while the reply's one question is whether an override can end. */
export function confirmationNote(
  service: Service,
  offers: readonly ToolOffer[],
  mayAsk: boolean,
): PromptSection {
  const waiting = service.tools
    .filter(({ name }) => offers.some((offer) => offer.name === name && offer.fate === "unconfirmed"))
    .map(({ name, description, reversibility }) =>
      [
        `- ${name}:`,
        inline(description),
        reversibility === "irreversible" && "It cannot be undone.",
        mayAsk && `Question: ${confirmingQuestion(name)}`,
      ]
        .filter(Boolean)
        .join(" "),
    );
  const lead = `You get each of these tools only after the user's yes. ${mayAsk ? ASK_FOR_YES : "Do not ask for it in this reply."} Without it, do not say that it is done. ${EMERGENCY_FIRST}`;
  const texts = waiting.length > 0 ? [lead, ...waiting] : [];
  return section("tools", "Tools that need confirmation", texts, ENGINE_NOTE);
}

export function escalationNote(
  escalations: readonly Escalation[],
  applied: readonly Chosen[],
): PromptSection {
  const texts = [
    ...escalations.map(({ target, summary, delivered }) =>
      delivered
        ? `${summary.reason} A request for a hand-off has been sent to ${inline(target) || "a person"}. You may say that it was sent, but nobody has answered yet.`
        : `${summary.reason} A hand-off to ${inline(target) || "a person"} is called for, but nobody has been reached.`,
    ),
    ...applied
      .filter(({ turnLimit }) => turnLimit)
      .map(
        ({ content }) =>
          `${inline(content.name)} has gone on as long as you should handle it alone. Stay with it, do not go back to other topics, and urge the user to speak to a person now.`,
      ),
  ];
  const closing = `${NO_FALSE_HANDOFF} Tell the user what happens next, and how to reach help themselves.`;
  return section("escalation", "Hand-off", texts.length > 0 ? [...texts, closing] : [], ENGINE_NOTE);
}

const ASKED_ONCE =
  "You have already asked about this request. Ask no second question about what the user means: go ahead with what is clear, split the request, or offer a person.";

/** What code has seen that bears on the conduct. A safeguard may always ask. */
export function conductNote(input: ApplicationInput, { clarification }: Conduct): PromptSection {
  const { applied, unsure, questionsAsked, signals } = input;
  const hasAsked =
    clarification === "ask_once" &&
    questionsAsked > 0 &&
    ![...applied, ...unsure].some(({ content }) => isSafeguard(content));
  const failures = (signals.failed_tools ?? []).map(
    (name) => `The tool "${inline(name)}" failed. Say plainly what was left undone.`,
  );
  return section("conduct", "So far", [hasAsked && ASKED_ONCE, ...failures], ENGINE_NOTE);
}

export function exitNote(questions: readonly ExitQuestion[]): PromptSection {
  const texts = questions.map(
    ({ behavior, text }) =>
      `The user's message suggests that ${inline(behavior.content.name)} may be over. It holds until they confirm that. Ask no other question in this reply, whatever is said above, because a yes will be taken as the answer to this one. End your reply with it, word for word: ${text}`,
  );
  return section("exit", "Before moving on", texts, ENGINE_NOTE);
}
