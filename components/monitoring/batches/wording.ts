import type { BatchSide } from "@/lib/domain/batch";
import { counted } from "@/lib/domain/display";
import { someNames } from "@/lib/formats/wording";

/** What the two sides differed in besides the turns that are listed. */
export function sideRemarks([live, drafts]: readonly BatchSide[]): string[] {
  if (!live || !drafts) return [];
  const versions = new Map(live.behaviors.map(({ id, version }) => [id, version]));
  const edited = [
    ...(live.service.version === drafts.service.version ? [] : [drafts.service.name]),
    ...drafts.behaviors
      .filter(({ id, version }) => (versions.get(id) ?? version) !== version)
      .map(({ name }) => name),
  ];
  const [left, right] = [live, drafts].map(({ selector }) => selector ?? "the local selector");
  return [
    left !== right &&
      `Live was selected by ${left} and the drafts by ${right}, which can itself make turns differ.`,
    edited.length > 0 &&
      `Only the choice of behaviors is compared. Edits to ${someNames(edited)} can still change the prompt.`,
  ].filter((remark) => remark !== false);
}

export function describeAgreement(compared: number): string {
  return compared === 0
    ? "No turn was reached on both sides, so there is nothing to compare."
    : `Live and drafts chose the same behaviors on the ${counted(compared, "turn")} that both reached.`;
}
