import type { Option } from "@/components/ui/select";
import { counted, listed } from "@/lib/domain/display";
import type { Location } from "@/lib/formats/file-problem";
import type { Invalid } from "@/lib/formats/import-result";

export const NOUNS: Record<Invalid["kind"], string> = {
  services: "service",
  personas: "persona",
  behaviors: "behavior",
  pair_rules: "pair rule",
  scenarios: "scenario",
  waivers: "waiver",
  test_sets: "test set",
  conversations: "conversation",
  file: "file",
};

/** As in "1 service and 12 behaviors". */
export function countByKind(entries: readonly { kind: Invalid["kind"] }[]): string {
  const counts = Object.entries(NOUNS).map(([kind, noun]) => ({
    noun,
    count: entries.filter((entry) => entry.kind === kind).length,
  }));
  return listed(counts.filter(({ count }) => count > 0).map(({ count, noun }) => counted(count, noun)));
}

export function placeOf({ file, place }: Location): string {
  return place ? `${file}, ${place}` : file;
}

export function wordOptions<Word extends string>(words: readonly Word[]): Option<Word>[] {
  return words.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }));
}
