import { isSafeguard, runsOn } from "@/lib/domain/behavior";
import type { ItemKey } from "@/lib/domain/change";
import { listed } from "@/lib/domain/display";
import { StudioError } from "@/lib/domain/errors";
import { describeCycle, Precedence } from "@/lib/domain/pair-rule";
import type { ReleaseContent } from "@/lib/domain/release";
import { whoGetsNewer } from "@/lib/domain/rollout";
import { blocks, type SuiteReport } from "@/lib/domain/scenario-result";
import type { Service } from "@/lib/domain/service";
import { type Item, inUse, servicesInUse } from "@/lib/domain/snapshot";
import { isSameTarget, type Webhook } from "@/lib/domain/webhook";
import { type Finding, isBlocking } from "@/lib/quality/checks/finding";
import type { ItemStatus, ReviewItem } from "@/lib/shipping/review/assess";
import { byId, keyFields, nameIn } from "@/lib/workspace/drafts";
import { inheritedSafeguards } from "@/lib/workspace/required-safeguards";
import { isBarred, type Production, type ReviewState } from "@/lib/workspace/review-state";

/** One thing that keeps the gate shut. `unchecked`: a model that the checks need is not to be had. */
export interface Blocker {
  code:
    | "approval"
    | "rollout"
    | "barred"
    | "kept_case"
    | "finding"
    | "clash"
    | "required_safeguard"
    | "no_destination"
    | "unjudged_condition"
    | "renamed_tool"
    | "untested"
    | "failed_case"
    | "unchecked";
  message: string;
  /** Where to look. */
  item: ItemKey | null;
}

const MOST_NAMED = 5;

export function refuse(blockers: readonly Pick<Blocker, "message">[]): void {
  if (blockers.length === 0) return;
  const named = blockers.slice(0, MOST_NAMED).map(({ message }) => message);
  const rest = blockers.length > MOST_NAMED ? [`And ${blockers.length - MOST_NAMED} more.`] : [];
  throw new StudioError("conflict", ["Nothing was published.", ...named, ...rest].join(" "));
}

const LACKS: Partial<Record<ItemStatus, string>> = {
  awaiting: "needs a reviewer's approval",
  changes_requested: "has a request for changes",
  rejected: "was rejected",
};

export function missingApprovals(items: readonly ReviewItem[]): Blocker[] {
  return items.flatMap((item): Blocker[] => {
    const lack = LACKS[item.status];
    return lack ? [{ code: "approval", message: `"${item.name}" ${lack}.`, item: keyFields(item) }] : [];
  });
}

export function rolloutInTheWay({ rollout }: Production): Blocker[] {
  if (!rollout) return [];
  const message = `Release ${rollout.newer} is being rolled out, to ${whoGetsNewer(rollout)}. Complete or end that rollout first: either takes one step and runs no tests.`;
  return [{ code: "rollout", message, item: null }];
}

export function barredVersions(production: Production, { behaviors }: ReleaseContent): Blocker[] {
  return behaviors
    .filter((version) => isBarred(production, version))
    .map(({ id, content }) => ({
      code: "barred",
      message: `A reviewer withdrew this version of "${content.name}", and it stays barred.`,
      item: { kind: "behaviors", id },
    }));
}

/** The drafts are free of these, but a part of them laid over what is live may not be. */
export function clashes(content: ReleaseContent): Blocker[] {
  const found: Blocker[] = [];
  for (const kind of ["services", "behaviors"] as const) {
    const names = new Set<string>();
    for (const { id, content: item } of content[kind]) {
      if (item.is_archived) continue;
      const message = `Two ${kind} would be called "${item.name}". Include the draft that renames or archives the other.`;
      if (names.has(item.name)) found.push({ code: "clash", message, item: { kind, id } });
      names.add(item.name);
    }
  }
  const precedence = new Precedence();
  for (const { id, content: rule } of content.pair_rules) {
    const cycle = !rule.is_archived && precedence.add(rule)?.map((one) => nameIn(content.behaviors, one));
    if (cycle)
      found.push({
        code: "clash",
        message: `A pair rule ${describeCycle(cycle)}.`,
        item: { kind: "pair_rules", id },
      });
  }
  return found;
}

export function missingSafeguards(
  { live, latest }: ReviewState,
  content: ReleaseContent,
  serviceIds: readonly string[],
): Blocker[] {
  return servicesInUse(content, serviceIds).flatMap(({ id, content: service }) => {
    const inherited = byId(live.services, id) ? [] : inheritedSafeguards(live);
    const blocker = (message: string): Blocker[] => [
      { code: "required_safeguard", message, item: { kind: "services", id } },
    ];
    return [...new Set([...service.required_safeguards, ...inherited])].flatMap((needed) => {
      const name = nameIn(latest.behaviors, needed);
      if (!service.required_safeguards.includes(needed)) {
        return blocker(`${service.name} is new, and has to require "${name}" as every live service does.`);
      }
      const behavior = byId(content.behaviors, needed)?.content;
      const isThere = behavior && runsOn(behavior, id) && isSafeguard(behavior);
      return isThere
        ? []
        : blocker(`${service.name} requires the safeguard "${name}", which would not run there as one.`);
    });
  });
}

export function blockingFindings(findings: readonly Finding[]): Blocker[] {
  return findings.filter(isBlocking).map(({ behaviors: [behavior], service, problem }) => {
    const subject = behavior ?? service;
    return {
      code: "finding",
      message: subject ? `"${subject.name}": ${problem}` : problem,
      item: subject && { kind: behavior ? "behaviors" : "services", id: subject.id },
    };
  });
}

/** The escalation conditions that can call nobody: they have no examples, and no chat model reads their words. */
function unjudgedIn({
  models,
  services,
  behaviors,
}: ReleaseContent): (ItemKey & { name: string; when: string })[] {
  if (models.selector !== null) return [];
  const running = {
    services: inUse(services),
    behaviors: inUse(behaviors).filter(({ content }) => content.is_active),
  };
  return (["services", "behaviors"] as const).flatMap((kind) =>
    running[kind].flatMap(({ id, content: { name, conduct } }) =>
      conduct.escalate_when && !conduct.escalate_examples?.length
        ? { kind, id, name, when: conduct.escalate_when }
        : [],
    ),
  );
}

/** One that is live as it is holds up no other change. */
export function unjudgedConditions(live: ReleaseContent, next: ReleaseContent): Blocker[] {
  const known = unjudgedIn(live);
  return unjudgedIn(next)
    .filter(
      ({ kind, id, when }) => !known.some((one) => one.kind === kind && one.id === id && one.when === when),
    )
    .map(({ kind, id, name }) => ({
      code: "unjudged_condition",
      message: `"${name}": “Escalate when” has no examples and no chat model selects, so it would never call a person. Under Conduct, add a few messages that meet it.`,
      item: { kind, id },
    }));
}

/** While another of its services has the old name, no check sees that a behavior has stopped removing a renamed tool. */
export function renamedTools(live: ReleaseContent, next: ReleaseContent): Blocker[] {
  return inUse(next.services).flatMap(({ id: serviceId, content: service }) => {
    const before = byId(live.services, serviceId)?.content.tools.map(({ name }) => name) ?? [];
    const after = service.tools.map(({ name }) => name);
    const gone = before.filter((name) => !after.includes(name));
    const gained = after.filter((name) => !before.includes(name));
    if (gone.length === 0 || gained.length === 0) return [];
    return next.behaviors.flatMap(({ id, content: behavior }): Blocker[] => {
      const removes = (tool: string): boolean => behavior.action.remove_tools.includes(tool);
      const stale = gone.filter(removes);
      if (!runsOn(behavior, serviceId) || stale.length <= gained.filter(removes).length) return [];
      const message = `"${behavior.name}" removes ${listed(stale)}, which ${service.name} would no longer have. After a renaming, have it remove the new name too. Otherwise, add ${listed(gained)} in a later change.`;
      return [{ code: "renamed_tool", message, item: { kind: "behaviors", id } }];
    });
  });
}

export function suiteFailures({ untested, results }: SuiteReport): Blocker[] {
  return [
    ...untested.map(
      ({ service, behavior }): Blocker => ({
        code: "untested",
        message: `The safeguard "${behavior.name}" has no test on ${service.name}. Give it an example that should fire it, in other words than its triggers.`,
        item: { kind: "behaviors", id: behavior.id },
      }),
    ),
    ...results.filter(blocks).map(({ name, service, source, selector, status, checks }): Blocker => {
      const cause = checks.find((check) => check.status === status)?.message ?? "";
      const outcome = status === "failed" ? "fails" : "is skipped";
      return {
        code: "failed_case",
        message: `The safety case "${name}" ${outcome} on ${service.name} under the ${selector} selector. ${cause}`,
        item: { kind: source.kind === "scenario" ? "scenarios" : "behaviors", id: source.id },
      };
    }),
  ];
}

export function missingDestinations(services: readonly Item<Service>[], webhooks: Webhook[]): Blocker[] {
  const served = webhooks.flatMap(({ targets }) => targets);
  return inUse(services).flatMap(({ id, content: service }) =>
    service.escalation_targets.flatMap(({ name, destination }): Blocker[] => {
      const hasWebhook = served.some((one) => isSameTarget(one, { service_id: id, target: name }));
      if (destination === "inbox" || (destination === "webhook" && hasWebhook)) return [];
      const lack = destination
        ? "goes to a webhook, but none is set for it. An admin can set one under Settings, Webhooks."
        : "has no destination. Choose the inbox or a webhook.";
      const message = `The escalation target "${name}" of ${service.name} ${lack}`;
      return [{ code: "no_destination", message, item: { kind: "services", id } }];
    }),
  );
}
