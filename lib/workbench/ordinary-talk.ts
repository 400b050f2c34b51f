import type { DraftTarget } from "@/lib/authoring/draft-target";
import { fires, isHeldBack, type MessageTrial, scoreOf } from "@/lib/authoring/trial";
import { type TrialDependencies, tryMessages } from "@/lib/authoring/try-message";
import ordinary from "@/lib/engine/ordinary-messages.json";

const LISTED = { fired: 10, quiet: 3 };

export interface OrdinaryTalk {
  /** One for each of the shipped messages. */
  marks: { score: number; fires: boolean }[];
  fired: number;
  held_back: number;
  /** Those it fires on, highest score first. If there are none, those that come nearest. */
  worst: MessageTrial[];
}

export async function tryOrdinaryTalk(
  target: DraftTarget,
  dependencies: TrialDependencies,
): Promise<OrdinaryTalk> {
  const trials = await tryMessages(target, ordinary.messages, dependencies);
  const ranked = trials.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const fired = ranked.filter(fires);
  const nearest = ranked.filter((trial) => scoreOf(trial) > 0).slice(0, LISTED.quiet);
  return {
    marks: trials.map((trial) => ({ score: scoreOf(trial), fires: fires(trial) })),
    fired: fired.length,
    held_back: trials.filter(isHeldBack).length,
    worst: fired.length > 0 ? fired.slice(0, LISTED.fired) : nearest,
  };
}
