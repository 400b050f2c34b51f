import { type Behavior, isOverride, tagsSchema } from "@/lib/domain/behavior";
import { GUIDELINE_LISTS, type Service } from "@/lib/domain/service";
import type { Workspace } from "@/lib/domain/snapshot";
import { stopFromFlag } from "@/lib/domain/spectrum";
import { compact } from "./compact";
import type { Losses } from "./losses";
import { jsonText } from "./workspace";

const AMIGO_ID = /^[a-f\d]{24}$/;
const DEALT_WITH =
  /^(name|conversation_triggers|stop|applied_to_services|is_active|tags\..*|action\.(instruction|fixed_reply|required_wording|forbidden_content))$/s;
const MOST_TRIGGERS = 50;
const MOST_TAGS = 20;

/** The lines that an override keeps here, and that Amigo's flag would replace. */
function keptLines({ guidelines }: Service, { stop, keep }: Behavior): string[] {
  return GUIDELINE_LISTS.flatMap((list) =>
    guidelines[list]
      .filter(({ locked }) => locked || (stop === 2 && keep.includes(list)))
      .map(({ text }) => `- ${text}`),
  );
}

/** Amigo has only an instruction, so what is enforced here is asked for there. */
function instructionFor(behavior: Behavior, services: readonly Service[], losses: Losses): string {
  const { instruction, fixed_reply, required_wording, forbidden_content } = behavior.action;
  const parts = [instruction];
  const rules = [
    ["fixed_reply", "Reply with exactly this, and nothing else:", fixed_reply ? [fixed_reply] : []],
    ["required_wording", "Include this wording:", required_wording],
    ["forbidden_content", "Never say:", forbidden_content],
  ] as const;
  for (const [field, lead, lines] of rules) {
    if (lines.length === 0) continue;
    parts.push([lead, ...lines].join("\n"));
    losses.add(behavior, `action.${field}`, "written into the instruction, and no longer enforced");
  }
  if (/\{\{\s*user\./.test(parts.join())) {
    losses.add(behavior, "action.instruction", "has {{user.…}} templates, which Amigo leaves as text");
  }
  const kept = isOverride(behavior)
    ? services.map((service) => [service.name, keptLines(service, behavior)] as const)
    : [];
  const blocks = kept
    .filter(([, lines]) => lines.length > 0)
    .map(([name, lines]) => [`On the service "${name}", these still hold:`, ...lines].join("\n"));
  if (blocks.length > 0) {
    losses.mention(
      behavior,
      "action.instruction",
      "gains the guidelines that the override keeps. Export again when they change",
    );
  }
  return [...parts, ...blocks].filter(Boolean).join("\n\n");
}

/** What both of Amigo's shapes hold of a behavior. */
function toAmigo(
  behavior: Behavior,
  workspace: Workspace,
  losses: Losses,
): { action: { instruction: string }; serviceIds: string[] } {
  const overrides = isOverride(behavior);
  const found = behavior.applied_to_services.map((id) => ({
    id,
    service: workspace.services.find((item) => item.id === id)?.content,
  }));
  losses.addAllBut(behavior, (field) => DEALT_WITH.test(field));
  if (behavior.stop !== stopFromFlag(overrides)) {
    losses.add(behavior, "stop", `${behavior.stop} becomes a plain ${overrides ? "override" : "merge"}`);
  }
  const instruction = instructionFor(
    behavior,
    found.flatMap(({ service }) => service ?? []),
    losses,
  );
  const action = { type: "inject-instruction", instruction, overrides_instructions: overrides };
  return {
    action,
    serviceIds: found.map(({ id, service }) => (AMIGO_ID.test(id) ? id : (service?.name ?? id))),
  };
}

export function amigoFlat(workspace: Workspace, losses: Losses): string {
  return jsonText(
    losses.behaviors.map(({ content }) => {
      const { name, conversation_triggers, tags, is_active } = content;
      const { action, serviceIds } = toAmigo(content, workspace, losses);
      return { name, conversation_triggers, action, applied_to_services: serviceIds, tags, is_active };
    }),
  );
}

/** The classic API takes only letters, digits, spaces and `_` in a tag. */
function classicTags(behavior: Behavior, losses: Losses): object {
  const plain = (text: string): string => text.replace(/[^\p{L}\p{N}_\s]/gu, "_") || "_";
  const given = Object.entries(compact(tagsSchema, behavior.tags));
  const tags = new Map(
    given.slice(0, MOST_TAGS).map(([key, value]) => [plain(key), value ? plain(String(value)) : null]),
  );
  if (given.some(([key, value]) => tags.get(key) !== value)) {
    losses.mention(behavior, "tags", `limited to ${MOST_TAGS}, with _ in place of hyphens and other marks`);
  }
  return Object.fromEntries(tags);
}

/** A list of the requests that create the sets. */
export function amigoClassic(workspace: Workspace, losses: Losses): string {
  const sets = losses.behaviors.flatMap(({ content }) => {
    const { name, conversation_triggers: triggers, is_active } = content;
    if (triggers.length === 0) {
      losses.add(content, "", "left out, since a set needs a conversation trigger");
      return [];
    }
    if (triggers.length > MOST_TRIGGERS)
      losses.add(content, "conversation_triggers", `cut to the first ${MOST_TRIGGERS}`);
    const { action, serviceIds } = toAmigo(content, workspace, losses);
    if (!action.instruction && isOverride(content))
      losses.add(content, "stop", "left out, since there is no instruction");
    if (!serviceIds.every((id) => AMIGO_ID.test(id))) {
      losses.mention(
        content,
        "applied_to_services",
        "written as names. Replace each with the service's id in Amigo",
      );
    }
    const initial_version = {
      is_active,
      conversation_triggers: triggers.slice(0, MOST_TRIGGERS),
      actions: action.instruction ? [action] : [],
    };
    return { name, tags: classicTags(content, losses), applied_to_services: serviceIds, initial_version };
  });
  return jsonText(sets);
}
