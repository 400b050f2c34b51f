import type { Behavior } from "@/lib/domain/behavior";
import type { Subject } from "@/lib/domain/conditions";
import type { Service } from "@/lib/domain/service";

/** The lists of a service whose entries are referred to by name. */
export type NamedList = "states" | "tools" | "intents" | "emotion_tiers" | "escalation_targets";

export function namesOf(entries: readonly { name: string }[]): string[] {
  return entries.map(({ name }) => name);
}

export function namesIn(service: Service, list: NamedList): string[] {
  return namesOf(list === "states" ? service.graph.states : service[list]);
}

export function namesUsedBy({ conditions, action, conduct }: Behavior, list: NamedList): string[] {
  const tested = (subject: Subject): string[] =>
    conditions.rules.filter(({ on }) => on === subject).flatMap(({ values }) => values);
  return {
    states: tested("state"),
    intents: tested("intent"),
    emotion_tiers: tested("emotion"),
    tools: [...action.add_tools, ...action.remove_tools],
    escalation_targets: [action.escalate_to, conduct.escalation_target],
  }[list];
}

/** What a name becomes when a list is edited: itself, its new spelling, or nothing if its entry is gone. */
export function following(before: readonly string[], after: readonly string[]): (name: string) => string[] {
  return (name) => {
    if (after.includes(name) || !before.includes(name)) return [name];
    const renamed = before.length === after.length ? after[before.indexOf(name)] : undefined;
    return renamed ? [renamed] : [];
  };
}

// Each of these takes a list after one edit, and carries a renaming or a removal through the service.

export function withStates({ graph }: Service, states: Service["graph"]["states"]): Pick<Service, "graph"> {
  const follow = following(namesOf(graph.states), namesOf(states));
  const linked = states.map((state) => ({
    ...state,
    exits: state.exits.flatMap((exit) => follow(exit.to).map((to) => ({ ...exit, to }))),
  }));
  return { graph: { ...graph, states: linked } };
}

export function withTools(service: Service, tools: Service["tools"]): Pick<Service, "tools" | "graph"> {
  const follow = following(namesOf(service.tools), namesOf(tools));
  const states = service.graph.states.map((state) => ({ ...state, tools: state.tools.flatMap(follow) }));
  return { tools, graph: { ...service.graph, states } };
}

export function withTargets(
  { conduct, escalation_targets: before }: Service,
  escalation_targets: Service["escalation_targets"],
): Pick<Service, "escalation_targets" | "conduct"> {
  const follow = following(namesOf(before), namesOf(escalation_targets));
  const [escalation_target = ""] = conduct.escalation_target ? follow(conduct.escalation_target) : [];
  return { escalation_targets, conduct: { ...conduct, escalation_target } };
}
