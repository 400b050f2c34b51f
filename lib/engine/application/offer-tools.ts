import { type Behavior, isSafeguard } from "@/lib/domain/behavior";
import type { Tool } from "@/lib/domain/tool";
import type { ToolOffer } from "@/lib/domain/trace";

/** The first behavior to name a tool decides it. On a doubtful turn only a safeguard may add one. */
export function offerTools(
  tools: readonly Tool[],
  applied: readonly Behavior[],
  doubtful: boolean,
): ToolOffer[] {
  return tools.flatMap(({ name, offered_by_default }): ToolOffer[] => {
    const behavior = applied.find(({ action }) =>
      [...action.add_tools, ...action.remove_tools].includes(name),
    );
    if (behavior?.action.remove_tools.includes(name)) return [{ name, fate: "removed", by: behavior.name }];
    if (offered_by_default) return [{ name, fate: "kept" }];
    if (!behavior) return [];
    return [{ name, fate: doubtful && !isSafeguard(behavior) ? "withheld" : "added", by: behavior.name }];
  });
}
