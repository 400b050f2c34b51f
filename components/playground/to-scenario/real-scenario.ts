import { fieldLines, messageLines, type Words } from "@/components/ui/real-words";
import type { Message, Signals } from "@/lib/domain/conversation";
import type { Scenario } from "@/lib/domain/scenario";

/** Only the signals that name the workspace's own things say nothing of the user. */
function split(signals: Signals): { impersonal: Signals; personal: Signals } {
  const { state, confirmed_tools, failed_tools, end_overrides, ...personal } = signals;
  return { impersonal: { state, confirmed_tools, failed_tools, end_overrides }, personal };
}

/** Read from the scenario itself, so that what is shown is what is saved. */
export function wordsIn({ opening, turns, user_model }: Scenario): Words {
  const agent = (text?: string): Message[] => (text ? [{ role: "assistant", text }] : []);
  const said = turns.flatMap(({ text, reply }): Message[] => [{ role: "user", text }, ...agent(reply)]);
  const sent = turns.flatMap(({ signals }) => {
    const { variables = {}, ...others } = split(signals).personal;
    return [variables, others];
  });
  return { messages: messageLines([...agent(opening), ...said]), fields: fieldLines([user_model, ...sent]) };
}

export function withoutFields(scenario: Scenario): Scenario {
  const turns = scenario.turns.map((turn) => ({ ...turn, signals: split(turn.signals).impersonal }));
  return { ...scenario, user_model: {}, turns };
}
