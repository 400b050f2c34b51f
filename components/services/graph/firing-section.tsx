import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import { counted } from "@/lib/domain/display";
import { BehaviorLinks } from "../behavior-links";
import { Part } from "../part";
import type { TabProps } from "../section-props";
import { behaviorsIn } from "./state-behaviors";

const GROUPS = [
  { place: "here", title: "Can fire because of this state", hint: "A condition on the state holds here." },
  { place: "never", title: "Cannot fire here", hint: "A condition on the state keeps them out." },
] as const;

export function FiringSection({
  state,
  behaviors,
}: Pick<TabProps, "behaviors"> & { state: string }): ReactElement {
  const sorted = behaviorsIn(state, behaviors);
  return (
    <Section
      title="Behaviors in this state"
      description={`${counted(sorted.anywhere.length, "behavior")} can fire in any state. A behavior's conditions can tie it to some.`}
    >
      {GROUPS.filter(({ place }) => sorted[place].length > 0).map(({ place, title, hint }) => (
        <Part key={place} title={title} hint={hint}>
          <div className={place === "never" ? "grayscale" : undefined}>
            <BehaviorLinks label={title} behaviors={sorted[place]} />
          </div>
        </Part>
      ))}
    </Section>
  );
}
