import { absentPartner, absentPredecessor } from "./advisory/absent-partner";
import { alikeTriggers } from "./advisory/alike-triggers";
import { attributeTrigger } from "./advisory/attribute-trigger";
import { claimsPrecedence } from "./advisory/claims-precedence";
import { commandingWording } from "./advisory/commanding-wording";
import { firesOnOrdinaryTalk } from "./advisory/fires-on-ordinary-talk";
import { leansOnDisplaced } from "./advisory/leans-on-displaced";
import { needlessOverride } from "./advisory/needless-override";
import { noMandatedWording } from "./advisory/no-mandated-wording";
import { patternTrigger } from "./advisory/pattern-trigger";
import { resemblesSafeguard } from "./advisory/resembles-safeguard";
import { safeguardCrossfire } from "./advisory/safeguard-crossfire";
import { sharedKeyword } from "./advisory/shared-keyword";
import { tooFewTriggers } from "./advisory/too-few-triggers";
import { undeclaredConduct } from "./advisory/undeclared-conduct";
import { unfittingTest } from "./advisory/unfitting-test";
import { unjudgedCondition } from "./advisory/unjudged-condition";
import { unknownUserField } from "./advisory/unknown-user-field";
import { unownedSafeguard } from "./advisory/unowned-safeguard";
import { unsettledOverlap } from "./advisory/unsettled-overlap";
import { duplicateTrigger } from "./blocking/duplicate-trigger";
import { gatedSafeguard } from "./blocking/gated-safeguard";
import { incompleteOverride } from "./blocking/incomplete-override";
import { incompleteRecord } from "./blocking/incomplete-record";
import { incompleteRule } from "./blocking/incomplete-rule";
import { removesLockedTool } from "./blocking/removes-locked-tool";
import { requiredButForbidden } from "./blocking/required-but-forbidden";
import { tagsAgainstStop } from "./blocking/tags-against-stop";
import { templateBlock } from "./blocking/template-block";
import { unconfirmedDestructiveTool } from "./blocking/unconfirmed-destructive-tool";
import { unknownName } from "./blocking/unknown-name";
import { unknownService } from "./blocking/unknown-service";
import { unknownTemplateField } from "./blocking/unknown-template-field";
import { unknownTool } from "./blocking/unknown-tool";
import { unreviewedMemory } from "./blocking/unreviewed-memory";
import type { Check } from "./check";

/** The most pressing first. Findings are listed in this order. */
export const CHECKS: readonly Check[] = [
  incompleteRecord,
  incompleteRule,
  incompleteOverride,
  duplicateTrigger,
  tagsAgainstStop,
  gatedSafeguard,
  unknownService,
  unknownTool,
  templateBlock,
  unknownTemplateField,
  unknownName,
  removesLockedTool,
  requiredButForbidden,
  unconfirmedDestructiveTool,
  unreviewedMemory,
  resemblesSafeguard,
  safeguardCrossfire,
  claimsPrecedence,
  needlessOverride,
  leansOnDisplaced,
  noMandatedWording,
  undeclaredConduct,
  unjudgedCondition,
  unownedSafeguard,
  firesOnOrdinaryTalk,
  absentPartner,
  absentPredecessor,
  unknownUserField,
  sharedKeyword,
  attributeTrigger,
  patternTrigger,
  tooFewTriggers,
  alikeTriggers,
  commandingWording,
  unfittingTest,
  unsettledOverlap,
];
