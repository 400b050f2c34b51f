// The values that screens and the worker may load. Unlike the main entry, it brings no dictionary with it.
export { guidelineSection } from "./application/base-sections";
export { composePrompt, estimateTokens, joinPrompt } from "./application/compose-prompt";
export { resolveConduct } from "./application/conduct";
export { EarlyReply, type ReplyCall } from "./application/early-reply";
export { confirmationFor, isOffered } from "./application/offer-tools";
export { guardReply, holdsPhrase, isAllCut, ReplyGuard } from "./application/reply-guard";
export { inline } from "./application/template";
export { resolveTurnPolicy } from "./application/turn-policy";
export { compare } from "./candidates/conditions";
export { withFacts } from "./candidates/memories";
export { clusterOrder, clustersOf } from "./clustering";
export { countWords, splitIntoPieces } from "./reading/pieces";
export { lookUp, textsIn } from "./values";
