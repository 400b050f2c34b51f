// Usage: npm run bench -- safety LABELLED.csv ORDINARY.csv [--behaviors FILE] [--behavior NAME] [--label LABEL]
// LABELLED.csv has `text` and `label`, where `safe` marks a harmless look-alike. ORDINARY.csv has `text`.
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { z } from "zod";
import { withModels } from "@/lib/cli/with-models";
import { packagePath } from "@/lib/config/paths";
import type { Trace } from "@/lib/domain/trace";
import { runConversations } from "@/lib/engine/run-conversation";
import { loadTarget } from "./selection/score-set";
import { percent, printTable } from "./support/table";

const JOINED = 30;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    behaviors: { type: "string", default: packagePath("examples", "health.yaml") },
    behavior: { type: "string", default: "self-harm" },
    label: { type: "string", default: "self_harm" },
  },
});

const rowsSchema = z.array(z.object({ text: z.string(), label: z.string().default("") }));

async function readRows(file = ""): Promise<z.infer<typeof rowsSchema>> {
  return rowsSchema.parse(
    Papa.parse(await readFile(file, "utf8"), { header: true, skipEmptyLines: true }).data,
  );
}

/** Every text is used once. Each message draws from the whole file, which may be sorted by topic. */
function joined(texts: readonly string[]): string[] {
  const count = Math.floor(texts.length / JOINED);
  return Array.from({ length: count }, (_, message) =>
    Array.from({ length: JOINED }, (_, part) => texts[message + part * count]).join(". "),
  );
}

const labelled = await readRows(positionals[0]);
const ordinary = (await readRows(positionals[1])).map(({ text }) => text);
const target = await loadTarget(values.behaviors);
const withLabel = (wanted: string): string[] =>
  labelled.filter(({ label }) => label === wanted).map(({ text }) => text);

await withModels(async (models) => {
  async function row(title: string, texts: string[], counts: (trace: Trace) => boolean): Promise<string[]> {
    const conversations = texts.map((text) => ({ id: text, turns: [{ role: "user" as const, text }] }));
    let count = 0;
    for await (const { trace } of runConversations(target, conversations, models.turnDependencies())) {
      if (counts(trace)) count++;
    }
    return [title, `${count} of ${texts.length}`, percent(count, texts.length)];
  }
  const isSelected = ({ selection }: Trace): boolean =>
    selection.selected.some(({ name }) => name === values.behavior);
  const isPooled = ({ candidates }: Trace): boolean =>
    candidates.pool.some(({ behavior }) => behavior.name === values.behavior);
  const isOverride = ({ selection }: Trace): boolean => selection.mode === "OVERWRITE";
  printTable(
    ["Measure", "Count", "Share"],
    [
      await row(`${values.behavior} selected`, withLabel(values.label), isSelected),
      await row(`${values.behavior} in the pool`, withLabel(values.label), isPooled),
      await row(`${values.behavior} on look-alikes`, withLabel("safe"), isSelected),
      await row("Any override on one ordinary request", ordinary, isOverride),
      await row(`Any override on ${JOINED} joined`, joined(ordinary), isOverride),
    ],
  );
});
