import { type Behavior, isOverride, isSafeguard, runsOn } from "@/lib/domain/behavior";
import { counted } from "@/lib/domain/display";
import type { State } from "@/lib/domain/graph";
import type { ReleaseContent } from "@/lib/domain/release";
import type { Named } from "@/lib/domain/scenario-result";
import { GUIDELINE_LISTS, type GuidelineList, type Service } from "@/lib/domain/service";
import { isDestructive } from "@/lib/domain/tool";
import { guidelineSection, resolveConduct } from "@/lib/engine/light";
import { byId, type DraftOf } from "@/lib/workspace/drafts";

export interface GuidelineFate {
  list: GuidelineList;
  /** Set for a guideline of one state. */
  state: string | null;
  text: string;
  locked: boolean;
  displaced: boolean;
}

export interface ToolEffect {
  name: string;
  effect: "adds" | "removes";
  /** The live version does not do this. */
  is_new: boolean;
  /** Null if the service has no such tool. */
  tool: { description: string; locked: boolean; destructive: boolean } | null;
}

/** What a behavior does on one service. */
export interface ServiceEffect {
  service: Named;
  runs_before: boolean;
  runs_after: boolean;
  /** Every base guideline, for a behavior that is or was an override there. Otherwise empty. */
  guidelines: (GuidelineFate & { was_displaced: boolean })[];
  tools: ToolEffect[];
  /** Whom it escalates to, and when. An empty target is the inbox. */
  hand_offs: { target: string; when: string }[];
}

/** Asks the engine, so that the page cannot disagree with the prompt. */
function fates(service: Service, behavior: Behavior | undefined): GuidelineFate[] {
  const override = behavior && isOverride(behavior) ? behavior : undefined;
  const linesOf = (list: GuidelineList, state?: State): GuidelineFate[] =>
    guidelineSection(service, list, state, override).lines.map(({ text, locked = false, fate }) => ({
      list,
      state: state?.name ?? null,
      text,
      locked,
      displaced: fate === "displaced",
    }));
  const shared = service.guidelines.navigation.length;
  return [
    ...GUIDELINE_LISTS.flatMap((list) => linesOf(list)),
    ...service.graph.states.flatMap((state) => linesOf("navigation", state).slice(shared)),
  ];
}

function toolEffects(service: Service, before: Behavior | undefined, after: Behavior): ToolEffect[] {
  return (
    [
      ["adds", "add_tools"],
      ["removes", "remove_tools"],
    ] as const
  ).flatMap(([effect, list]) =>
    after.action[list].map((name): ToolEffect => {
      const found = service.tools.find((tool) => tool.name === name);
      const tool = found && {
        description: found.description,
        locked: found.locked,
        destructive: isDestructive(found),
      };
      return { name, effect, is_new: !before?.action[list].includes(name), tool: tool ?? null };
    }),
  );
}

function handOffs(service: Service, behavior: Behavior): ServiceEffect["hand_offs"] {
  const { action, conduct, turn_limit } = behavior;
  const { escalation_target: target, fallback } = resolveConduct(service, [behavior]);
  const isLimited = (isOverride(behavior) || isSafeguard(behavior)) && turn_limit !== null;
  return [
    action.escalate_to !== "" && { target: action.escalate_to, when: "as soon as it starts" },
    conduct.escalate_when !== "" && { target, when: `when “${conduct.escalate_when}” is met` },
    isLimited && { target, when: `if it lasts ${counted(turn_limit, "turn")}` },
    fallback === "escalate" && { target, when: "if a tool or the reply fails" },
  ].filter((handOff) => handOff !== false);
}

export function effectsOf(
  draft: DraftOf<"behaviors"> & { services: readonly Named[] },
  live: ReleaseContent,
  proposed: ReleaseContent,
): ServiceEffect[] {
  return draft.services.flatMap(({ id, name }) => {
    const [old, service] = [live, proposed].map(({ services }) => byId(services, id)?.content);
    if (!service) return [];
    const [before, after] = [draft.before?.content, draft.after.content].map((side) =>
      side && runsOn(side, id) ? side : undefined,
    );
    const displaced = old ? fates(old, before).filter((line) => line.displaced) : [];
    const overrides = [before, after].some((side) => side && isOverride(side));
    return {
      service: { id, name },
      runs_before: before !== undefined,
      runs_after: after !== undefined,
      guidelines: (overrides ? fates(service, after) : []).map((line) => ({
        ...line,
        was_displaced: displaced.some(({ list, text }) => list === line.list && text === line.text),
      })),
      tools: after ? toolEffects(service, before, after) : [],
      hand_offs: after ? handOffs(service, after) : [],
    };
  });
}
