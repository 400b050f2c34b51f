import type { ReactElement } from "react";
import { CATEGORY_NAMES, CONDUCT_CHOICES } from "@/components/trace/wording/conduct-choices";
import { Facts } from "@/components/ui/facts";
import type { Enforcement } from "@/lib/domain/decision";
import { counted } from "@/lib/domain/display";

function describeCorrections({
  wording_added,
  sentences_cut,
}: NonNullable<Enforcement["corrections"]>): string {
  if (wording_added + sentences_cut === 0) return "Kept to the wording";
  return `${counted(wording_added, "required line")} added, ${counted(sentences_cut, "sentence")} cut`;
}

export function EnforcementFacts(enforcement: Enforcement): ReactElement {
  const { permission, sensitive_categories, tools_offered, tools_confirmed, corrections } = enforcement;
  const facts = {
    Permission: permission && CONDUCT_CHOICES.permission[permission],
    Sensitive: sensitive_categories.map((category) => CATEGORY_NAMES[category]).join(", "),
    "Tools offered": tools_offered
      .map((name) => (tools_confirmed.includes(name) ? `${name} (confirmed)` : name))
      .join(", "),
    Reply: corrections && describeCorrections(corrections),
  };
  return <Facts facts={facts} />;
}
