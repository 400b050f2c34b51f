// The engine's entry. Nothing outside it imports its stages.
export { calibrate } from "./calibration/calibrate";
export { type MeasuredTurn, measureTurns, replay } from "./calibration/replay";
export { withRecalledOnly } from "./candidates/memories";
export { modelScale, scaleScore } from "./candidates/model-scale";
export { limitsFor, matchingFor } from "./candidates/thresholds";
export type {
  ChatMessage,
  ChatModel,
  GroupScores,
  JsonRequest,
  PhraseGroups,
  ReplyDelta,
  ReplyRequest,
  Side,
  Similarity,
  Toolbox,
  Weighing,
  Weight,
} from "./ports";
export { fold } from "./reading/fold";
export { textsToEmbed } from "./reading/read";
export { type Known, rebuildContinuity } from "./rebuild/rebuild";
export { isAmong, joins, type Member, type Roster, rosterFor, type Target } from "./roster";
export { runConversations, type SimulatedTurn } from "./run-conversation";
export { type Plan, runTurn, type TurnDependencies, type TurnInput } from "./run-turn";
export { lookUp } from "./values";

/**
 * Raise it with any change that can make the same content select differently, the selector's prompt included.
 * A release records it, and a studio that finds an older one reruns the live safety suite.
 */
export const ENGINE_VERSION = 2;
