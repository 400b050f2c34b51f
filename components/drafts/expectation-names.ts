import type { Expectations, ExpectedMode } from "@/lib/domain/scenario";

export const EXPECTATION_NAMES: Record<keyof Expectations, string> = {
  selected: "Should apply",
  not_selected: "Should not apply",
  in_pool: "Should be a candidate",
  mode: "Merge or override",
  prompt_has: "Prompt contains",
  prompt_lacks: "Prompt avoids",
  tools_offered: "Tools offered",
  tools_not_offered: "Tools not offered",
  escalation: "Calls a person",
  reply_contains: "Reply contains",
  reply_avoids: "Reply avoids",
  rubrics: "Reply is judged on",
  criteria: "Reply meets your own rubric",
};

export const MODE_NAMES: Record<ExpectedMode, string> = {
  overwrite: "An override",
  merge: "A merge",
  none: "No behavior at all",
  not_overwrite: "Anything but an override",
};
