import type { Conduct } from "@/lib/domain/conduct";
import { type Check, eachBehavior, type OwnFault } from "../check";

function faultsIn({ escalate_when, escalate_examples = [] }: Conduct): OwnFault[] {
  if ((escalate_when === "") === (escalate_examples.length === 0)) return [];
  const fault = escalate_when
    ? {
        problem: "“Escalate when” has no examples, so it calls a person only while a chat model selects.",
        quotes: [escalate_when],
        remedy: "Under Conduct, add a few messages that meet it.",
      }
    : {
        problem: "It has examples of when to escalate, but no condition, so they call nobody.",
        remedy: "Under Conduct, fill in “Escalate when”, or remove the examples.",
      };
  return [{ field: "conduct", ...fault }];
}

export const unjudgedCondition: Check = {
  id: "unjudged-condition",
  severity: "advisory",
  title: "Escalation condition that may call nobody",
  why: "With no chat model, or while it is down, a condition is recognised only by its examples.",
  async find(scope) {
    const inServices = scope.services.flatMap((service) =>
      faultsIn(service.content.conduct).map((fault) => ({ ...fault, service, behaviors: [] })),
    );
    return [...(await eachBehavior(({ conduct }) => faultsIn(conduct))(scope)), ...inServices];
  },
};
