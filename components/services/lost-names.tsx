import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { isSameName } from "@/lib/domain/fields";
import { BehaviorLinks } from "./behavior-links";
import { type NamedList, namesIn, namesUsedBy } from "./names";
import type { TabProps } from "./section-props";

/** Warns of behaviors that use a name which the draft drops. They have versions of their own, so cannot follow. */
export function LostNames({ draft, behaviors, list }: TabProps & { list: NamedList }): ReactNode {
  const kept = namesIn(draft.content, list);
  const lost = namesIn(draft.saved.content, list).filter((name) => !kept.includes(name));
  return lost.map((name) => {
    const users = behaviors.filter(({ content }) =>
      namesUsedBy(content, list).some((used) => isSameName(used, name)),
    );
    if (users.length === 0) return null;
    return (
      <Notice key={name} tone="warning" title={`“${name}” is still in use`}>
        <p className="mb-1">
          After you save, update {users.length === 1 ? "this behavior" : "these behaviors"} too.
        </p>
        <BehaviorLinks label={`Behaviors that use ${name}`} behaviors={users} />
      </Notice>
    );
  });
}
