import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import { BehaviorLinks } from "../behavior-links";
import { Part } from "../part";
import type { TabProps } from "../section-props";
import { behaviorsIn } from "./state-behaviors";

const GROUPS = [
  { place: "here", title: "Can fire because of this state", hint: "A condition on the state holds here." },
  { place: "anywhere", title: "Can fire in any state", hint: "Their triggers and other conditions decide." },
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
      description="A behavior lies over the state while it applies, and never changes the graph."
    >
      {behaviors.length === 0 && <p className="text-faint">No behavior runs on this service yet.</p>}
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
