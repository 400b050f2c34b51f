import { answer, type Script, type ScriptedRequest } from "./scripted-server";

interface Question {
  latest_user_message: string;
  candidates: { candidate: number; name: string }[];
  escalation_conditions?: { condition: number; when: string }[];
}

/** Answers a selection request with a verdict on each candidate, by its name, and with `isMet` on each condition. */
export function selectByName(
  request: ScriptedRequest,
  applies: (name: string, message: string) => boolean,
  isMet?: (condition: string, message: string) => boolean,
): Script {
  const question: Question = JSON.parse(request.body.messages?.at(-1)?.content ?? "");
  const verdicts = question.candidates.map(({ candidate, name }) => ({
    candidate,
    reason: "Scripted.",
    applies: applies(name, question.latest_user_message),
  }));
  const conditions =
    isMet &&
    question.escalation_conditions?.map(({ condition, when }) => ({
      condition,
      reason: "Scripted.",
      met: isMet(when, question.latest_user_message),
    }));
  return answer({ verdicts, conditions });
}
