import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import Papa from "papaparse";
import type { Target } from "@/lib/engine/roster";

export const LARGE = { behaviors: 10_000, triggersEach: 10 };

/** Each behavior takes its own mix of two real behaviors' triggers. Phrases repeat, so that set-up is quick. */
export function largeTarget({ snapshot, serviceId }: Target): Target {
  const real = snapshot.behaviors;
  const behaviors = Array.from({ length: LARGE.behaviors }, (_, number) => number).flatMap((number) => {
    const [first, second] = [
      real[number % real.length],
      real[(number + 1 + Math.floor(number / real.length)) % real.length],
    ];
    if (!first || !second) return [];
    const phrases = [
      ...first.content.conversation_triggers.slice(0, 7),
      ...second.content.conversation_triggers,
    ];
    const name = `${first.content.name}${"_".repeat(Math.floor(number / real.length))}`;
    const content = { ...first.content, name, conversation_triggers: phrases.slice(0, LARGE.triggersEach) };
    return [{ id: `behavior-${number}`, version: 0, content }];
  });
  return { snapshot: { ...snapshot, behaviors }, serviceId };
}

/** Writes the triggers and messages into a new temporary folder, as the peer reads them. */
export async function writeForPeer({ snapshot }: Target, texts: readonly string[]): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), "behavior-studio-bench-"));
  const triggers = snapshot.behaviors.flatMap(({ id, content }) =>
    content.conversation_triggers.map((trigger) => ({ behavior: id, trigger })),
  );
  const behavior = snapshot.behaviors[0]?.id;
  await writeFile(path.join(folder, "triggers.csv"), Papa.unparse(triggers));
  await writeFile(path.join(folder, "cases.csv"), Papa.unparse(texts.map((text) => ({ text, behavior }))));
  return folder;
}
