import { isProtected } from "@/lib/domain/behavior";
import { listed } from "@/lib/domain/display";
import { resolveConduct } from "@/lib/engine/light";
import { type Check, eachBehavior } from "../check";

const DECISIONS = {
  clarification: "clarification",
  permission: "permission",
  uncertainty: "uncertainty wording",
  escalate_when: "when to escalate",
  explanation: "explanation",
  fallback: "fallback",
} as const;

export const undeclaredConduct: Check = {
  id: "undeclared-conduct",
  severity: "advisory",
  title: "Conduct left open",
  why: "Where the stakes are high, the model should not be the one to decide when to ask, act or give up.",
  find: eachBehavior((behavior, scope) => {
    if (!isProtected(behavior)) return [];
    const resolved = scope.servicesOf(behavior).map(({ content }) => resolveConduct(content, [behavior]));
    const open = (Object.keys(DECISIONS) as (keyof typeof DECISIONS)[]).filter((decision) =>
      resolved.some((conduct) => !conduct[decision]),
    );
    if (open.length === 0) return [];
    return [
      {
        field: "conduct",
        problem: `Neither it nor its service decides ${listed(open.map((decision) => DECISIONS[decision]))}.`,
        remedy: "Set them under Conduct: here, or once on the service.",
        restsOn: open,
      },
    ];
  }),
};
