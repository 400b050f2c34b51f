import type { Draft } from "@/components/drafts/use-draft";
import type { Behavior } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import { type Item, inUse, type Workspace } from "@/lib/domain/snapshot";

/** What every part of the editor is given. */
export interface EditorProps {
  draft: Draft<Behavior>;
  workspace: Workspace;
}

export function appliedServices({ draft, workspace }: EditorProps): Item<Service>[] {
  return inUse(workspace.services).filter(({ id }) => draft.content.applied_to_services.includes(id));
}

export function withAction(
  { action }: Behavior,
  change: Partial<Behavior["action"]>,
): Pick<Behavior, "action"> {
  return { action: { ...action, ...change } };
}

export function toggled<Value>(values: readonly Value[], value: Value, included: boolean): Value[] {
  const others = values.filter((other) => other !== value);
  return included ? [...others, value] : others;
}
