import { appliesAlongside, type Behavior, hasTriggers } from "@/lib/domain/behavior";
import { followedBy } from "@/lib/domain/conditions";
import { type Check, eachBehavior, quoting } from "../check";

export const absentPredecessor: Check = {
  id: "absent-predecessor",
  severity: "advisory",
  title: "Condition on a behavior that is not there",
  why: "A behavior that is off, or runs on another service, has never applied in the conversation.",
  find: eachBehavior((behavior, scope) => {
    const isThere = (id: string): boolean =>
      scope
        .servicesOf(behavior)
        .some((service) => scope.behaviorsOn(service).some((other) => other.id === id));
    const absent = followedBy(behavior.conditions).filter((id) => !isThere(id));
    return quoting(
      absent.map((id) => scope.snapshot.behaviors.find((other) => other.id === id)?.content.name ?? id),
      {
        field: "conditions",
        problem: "A condition asks about a behavior that runs on none of its services.",
        remedy: "Choose another, or remove the condition.",
        restsOn: absent,
      },
    );
  }),
};

export const absentPartner: Check = {
  id: "absent-partner",
  severity: "advisory",
  title: "Applies alongside something that is not there",
  why: "It can join only an active behavior that has triggers and runs on the same service.",
  find: eachBehavior((behavior, scope, item) => {
    if (!behavior.alongside) return [];
    const others = scope
      .servicesOf(behavior)
      .flatMap((service) => scope.behaviorsOn(service))
      .filter(({ id, content }) => id !== item.id && hasTriggers(content));
    const isAbsent = (alongside: Behavior["alongside"]): boolean =>
      !others.some((other) => appliesAlongside({ ...behavior, alongside }, other));
    const nameOf = (id: string): string =>
      scope.snapshot.behaviors.find((other) => other.id === id)?.content.name ?? id;
    const { behaviors, domains } = behavior.alongside;
    const ids = behaviors.filter((id) => isAbsent({ behaviors: [id], domains: [] }));
    const emptyDomains = domains.filter((domain) => isAbsent({ behaviors: [], domains: [domain] }));
    const neverFires = !hasTriggers(behavior) && isAbsent(behavior.alongside);
    return quoting([...ids.map(nameOf), ...emptyDomains], {
      field: "alongside",
      problem: `It has nothing to join under these names${neverFires ? ", so it never fires" : ""}.`,
      remedy: "Correct each name, or take it off the list.",
      restsOn: [ids, emptyDomains],
    });
  }),
};
