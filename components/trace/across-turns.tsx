import { Link2, Lock, Snowflake, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/domain/display";
import type { SelectionStage, TurnEnd } from "@/lib/domain/trace";
import { type Fact, Facts } from "./facts";
import { Fold } from "./stage";
import { describeHeldCount, describeHeldExit, describeStateChange } from "./wording";

interface AcrossTurnsProps {
  selection: SelectionStage;
  /** Absent while the turn runs. */
  end: TurnEnd | undefined;
}

/** What this turn leaves to the next: a new state, held overrides, cooldowns and a chain. */
export function AcrossTurns({ selection: { state_change, selected }, end }: AcrossTurnsProps): ReactNode {
  const facts: Fact[] = [];
  if (state_change) {
    facts.push({ icon: Workflow, title: "State changed", text: describeStateChange(state_change) });
  }
  for (const held of end?.held ?? []) {
    const text = `${describeHeldCount(held)} ${describeHeldExit(held)}`;
    facts.push({ icon: Lock, title: `${held.behavior.name} stays on`, text });
  }
  for (const { behavior, ready_on_turn } of end?.cooling ?? []) {
    const text = `It can start again on turn ${ready_on_turn}.`;
    facts.push({ icon: Snowflake, title: `${behavior.name} is cooling down`, text });
  }
  const chained = selected.length > 0 ? (end?.continuity.chained_turns ?? 0) : 0;
  if (chained > 0) {
    const text = `The agent's own words or thoughts, not the user's, have raised a behavior on ${counted(chained, "turn")} in a row. A longer run is broken off as a loop.`;
    facts.push({ icon: Link2, title: "Chained", text });
  }
  if (facts.length === 0) return null;
  return (
    <Fold className="-mt-1" label={facts.map(({ title }) => title).join(", ")}>
      <div className="pl-4.5">
        <Facts label="Across turns" facts={facts} />
      </div>
    </Fold>
  );
}
