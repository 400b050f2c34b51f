import type { Conduct } from "@/lib/domain/conduct";
import { firstTemplateTag } from "@/lib/formats/prompt/template-blocks";
import { leaves } from "@/lib/quality/checks/template-fields";
import { type Check, eachBehavior, type OwnFault, quoting } from "../check";

/** Tags in backticks are what the agent talks about. */
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;

function faultsIn(sent: Record<string, unknown>, owner: string): OwnFault[] {
  const textsIn = (value: unknown): string[] =>
    leaves(value, []).flatMap(([, leaf]) => (Array.isArray(leaf) ? leaf.flatMap(textsIn) : String(leaf)));
  return Object.entries(sent).flatMap(([field, value]) =>
    quoting([...new Set(textsIn(value).flatMap((text) => firstTemplateTag(text.replace(CODE, "")) ?? []))], {
      field,
      problem: `${owner} has a template block, which nothing here runs.`,
      remedy:
        "Keep the branch that holds for everyone, and make each other a behavior with a condition. To keep tags as text, put them in backticks.",
    }),
  );
}

function textsOf({ uncertainty, escalate_when, handoff_message }: Conduct): Record<string, string> {
  return {
    "conduct.uncertainty": uncertainty,
    "conduct.escalate_when": escalate_when,
    "conduct.handoff_message": handoff_message,
  };
}

export const templateBlock: Check = {
  id: "template-block",
  severity: "blocking",
  title: "Template block",
  why: "The agent would get every branch, and could follow one that was meant for other users.",
  async find(scope) {
    const inBehaviors = eachBehavior(({ action, conduct, exit }) =>
      faultsIn(
        {
          "action.instruction": action.instruction,
          "action.fixed_reply": action.fixed_reply,
          "action.required_wording": action.required_wording,
          "action.results": action.results,
          "exit.condition": exit.condition,
          ...textsOf(conduct),
        },
        "It",
      ),
    );
    const inServices = scope.services.flatMap((service) => {
      const { name, identity, background, guidelines, operational_guidelines, graph, conduct } =
        service.content;
      const sent = {
        identity,
        background,
        guidelines,
        operational_guidelines,
        graph: graph.states,
        ...textsOf(conduct),
      };
      return faultsIn(sent, `The service ${name}`).map((fault) => ({ ...fault, service, behaviors: [] }));
    });
    return [...(await inBehaviors(scope)), ...inServices];
  },
};
