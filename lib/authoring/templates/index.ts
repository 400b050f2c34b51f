import { MERGES } from "./merges";
import { OUTLINES } from "./outlines";
import { OVERRIDES } from "./overrides";
import type { Template } from "./template";

/** Model-written. No clinician or lawyer has reviewed them. */
export const TEMPLATE_GROUPS: readonly { title: string; templates: readonly Template[] }[] = [
  { title: "Add to the base guidelines", templates: MERGES },
  { title: "Replace the base guidelines", templates: OVERRIDES },
  { title: "Outlines for any topic", templates: OUTLINES },
];
