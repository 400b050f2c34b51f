import { ESCALATION_NAMES, type Expectations, type ExpectedEscalation } from "@/lib/domain/scenario";
import type { ApplicationStage } from "@/lib/domain/trace";
import { holdsPhrase, isOffered } from "@/lib/engine/light";
import { type Check, failed, passed } from "./check";

/** Phrases are matched as required and forbidden wording are: whole words, in any case. */
export function checkPhrase(
  expectation: "prompt_has" | "prompt_lacks" | "reply_contains" | "reply_avoids",
  phrase: string,
  text: string,
): Check {
  const subject = expectation.startsWith("prompt") ? "The prompt" : "The reply";
  const isWanted = expectation === "prompt_has" || expectation === "reply_contains";
  const isThere = holdsPhrase(text, phrase);
  const found = `${subject} ${isThere ? "has" : "lacks"} “${phrase}”`;
  if (isThere === isWanted) return passed(expectation, `${found}.`);
  return failed(expectation, "mismatch", `${found}, and should ${isWanted ? "" : "not "}have it.`);
}

function checkTool(
  expectation: "tools_offered" | "tools_not_offered",
  name: string,
  { tools }: ApplicationStage,
): Check {
  const offer = tools.find((tool) => tool.name === name);
  const offered = offer !== undefined && isOffered(offer);
  const how = offer?.by ? ` (${offer.fate}, by ${offer.by})` : offer && !offered ? ` (${offer.fate})` : "";
  const found = `The tool ${name} was ${offered ? "" : "not "}offered${how}`;
  if (offered === (expectation === "tools_offered")) return passed(expectation, `${found}.`);
  return failed(expectation, "mismatch", `${found}, and should ${offered ? "not " : ""}be.`);
}

function checkEscalation(expected: ExpectedEscalation, { escalations }: ApplicationStage): Check {
  const raised = escalations.map(
    ({ target, summary }) => `${target ?? "A person"} was called. ${summary.reason}`,
  );
  const found = raised.join(" ") || "Nobody was called.";
  const holds =
    expected === "none" ? raised.length === 0 : escalations.some(({ cause }) => cause.code === expected);
  if (holds) return passed("escalation", found);
  return expected === "none"
    ? failed("escalation", "false_alarm", `Nobody should be called. ${found}`)
    : failed("escalation", "miss", `${ESCALATION_NAMES[expected]} should call a person. ${found}`);
}

/** The expectations of stage 3. */
export function checkApplication(expect: Expectations, application: ApplicationStage): Check[] {
  return [
    ...expect.prompt_has.map((phrase) => checkPhrase("prompt_has", phrase, application.prompt)),
    ...expect.prompt_lacks.map((phrase) => checkPhrase("prompt_lacks", phrase, application.prompt)),
    ...expect.tools_offered.map((name) => checkTool("tools_offered", name, application)),
    ...expect.tools_not_offered.map((name) => checkTool("tools_not_offered", name, application)),
    ...(expect.escalation ? [checkEscalation(expect.escalation, application)] : []),
  ];
}
