import type { Behavior } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import { type Check, eachBehavior, type OwnFault, quoting } from "../check";

const KINDS = {
  state: { noun: "a state", of: ({ graph }: Service) => graph.states },
  intent: { noun: "an intent", of: ({ intents }: Service) => intents },
  emotion: { noun: "an emotion tier", of: ({ emotion_tiers }: Service) => emotion_tiers },
  target: { noun: "an escalation target", of: ({ escalation_targets }: Service) => escalation_targets },
};

interface Mention {
  kind: keyof typeof KINDS;
  names: string[];
  field: string;
  /** Begins a sentence. */
  place: string;
}

function mentionsIn({ conditions, action, conduct }: Behavior): Mention[] {
  const tested = (["state", "intent", "emotion"] as const).map((kind) => ({
    kind,
    names: conditions.rules
      .filter(({ on, is }) => on === kind && is !== "known" && is !== "contains")
      .flatMap(({ values }) => values),
    field: "conditions",
    place: "A condition",
  }));
  return [
    ...tested,
    { kind: "target", names: [action.escalate_to], field: "action.escalate_to", place: "Its escalation" },
    { kind: "target", names: [conduct.escalation_target], field: "conduct", place: "Its conduct" },
  ];
}

function mentionsInService({ graph, conduct }: Service): Mention[] {
  const exits = graph.states.map(
    ({ name, exits }): Mention => ({
      kind: "state",
      names: exits.map(({ to }) => to),
      field: "graph",
      place: `An exit of "${name}"`,
    }),
  );
  return [
    ...exits,
    { kind: "target", names: [conduct.escalation_target], field: "conduct", place: "The default conduct" },
  ];
}

/** Conditions ignore case. Everything else has to spell a name as the service does. */
function unknownIn(service: Service, { kind, names, field, place }: Mention): OwnFault[] {
  const spelling = (name: string): string => (field === "conditions" ? name.toLowerCase() : name);
  const known = KINDS[kind].of(service).map(({ name }) => name);
  const unknown = names.filter((name) => name && !known.map(spelling).includes(spelling(name)));
  return quoting([...new Set(unknown)], {
    field,
    problem: `${place} names ${KINDS[kind].noun} that ${service.name} does not have.`,
    remedy:
      known.length > 0
        ? `Add it to the service, or choose from: ${known.join(", ")}.`
        : "Add it to the service.",
  });
}

const inBehaviors = eachBehavior((behavior, scope) =>
  scope
    .servicesOf(behavior)
    .flatMap(({ content }) => mentionsIn(behavior).flatMap((mention) => unknownIn(content, mention))),
);

export const unknownName: Check = {
  id: "unknown-name",
  severity: "blocking",
  title: "Unknown state, intent, emotion tier or escalation target",
  why: "A condition on it is never met, an exit to it leads nowhere, and a hand-off to it reaches nobody.",
  async find(scope) {
    const inServices = scope.services.flatMap((service) =>
      mentionsInService(service.content)
        .flatMap((mention) => unknownIn(service.content, mention))
        .map((fault) => ({ ...fault, service, behaviors: [] })),
    );
    return [...(await inBehaviors(scope)), ...inServices];
  },
};
