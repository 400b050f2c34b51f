import { groupBy } from "@/lib/domain/group-by";
import { GUIDELINE_LISTS } from "@/lib/domain/service";
import type { FileContext } from "../file-context";
import { invalidFile } from "../file-problem";
import type { Document } from "../syntax/document";
import { stemOf } from "../syntax/text";
import { someNames } from "../wording";
import { namer } from "../workspace/namer";
import { outline } from "./outline";
import { propose } from "./propose";
import type { PlannedLine, PromptPlan, PromptSection } from "./sections";
import { templateBlocks } from "./template-blocks";

const MOST_LINES = 5_000;

function toService({ service_name, lines }: PromptPlan): object {
  const within = (wanted: PromptSection): PlannedLine[] => lines.filter(({ section }) => section === wanted);
  const texts = (section: PromptSection): string[] => within(section).map(({ text }) => text);
  return {
    name: service_name,
    description: texts("description").join("\n"),
    identity: texts("identity").join("\n"),
    background: texts("background").join("\n"),
    guidelines: Object.fromEntries(
      GUIDELINE_LISTS.map((list) => [list, within(list).map(({ text, locked }) => ({ text, locked }))]),
    ),
    operational_guidelines: texts("operational"),
  };
}

/** Lines with the same situation, such as the list under one "If …:", are one behavior. */
function toBehaviors({ service_name, lines }: PromptPlan): { line: number; entry: object }[] {
  const nameFor = namer();
  const drafts = groupBy(
    lines.filter(({ section }) => section === "behavior"),
    ({ when, text }) => nameFor(when ?? text),
  );
  return [...drafts].map(([name, own]) => {
    const when = own[0]?.when;
    const action = { instruction: own.map(({ text }) => text).join("\n") };
    const entry = {
      name,
      description: when,
      conversation_triggers: when ? [when] : [],
      action,
      applied_to_services: [service_name],
    };
    return { line: own[0]?.number ?? 1, entry };
  });
}

/** A system prompt becomes a service, and any lines that the author picks become draft behaviors on it. */
export function readPrompt(text: string, { reading, options, report }: FileContext): void {
  const file = reading.name;
  reading.format = "prompt";
  if (text.split("\n", MOST_LINES + 1).length > MOST_LINES) {
    const message = `has over ${MOST_LINES.toLocaleString("en")} lines, which is too long for a system prompt. If it is a table, save it as .csv.`;
    throw invalidFile(file, [{ message }]);
  }
  const blocks = templateBlocks(text, file);
  const lines = propose(outline(text, blocks)).map((line) => {
    const { section = line.section, locked = line.locked } = options.lines?.[line.number] ?? {};
    return { ...line, section, locked };
  });
  const filled_lines = text.split("\n").flatMap((line, index) => (line.trim() ? index + 1 : []));
  const plan = { service_name: options.service_name ?? stemOf(file), lines, filled_lines };
  reading.prompt = plan;

  const at = (line: number, value: object): Document => ({
    value,
    locate: (path) => ({ file, place: `line ${line}`, field: path.join(".") }),
    spellingOf: () => undefined,
  });
  report.add("services", at(1, toService(plan)));
  const assumed = ["description", "conversation_triggers", "applied_to_services"];
  for (const { line, entry } of toBehaviors(plan)) report.add("behaviors", { ...at(line, entry), assumed });

  const notes = report.on(file, plan.service_name);
  notes.changed(
    "",
    "is read as a system prompt, and each line is put in a section by its wording. Check them, and lock those that no override may displace.",
  );
  const kept = lines.filter(({ number, section }) => blocks.has(number) && section !== "description");
  if (kept.length > 0) {
    notes.changed(
      "",
      `has template blocks, each kept whole with its tags (line ${someNames(kept.map(({ number }) => String(number)))}). Nothing here runs them, so they block a release. Keep one branch, and make each other a behavior with a condition.`,
    );
  }
  if (lines.some(({ section, is_heading }) => is_heading && section === "description")) {
    notes.changed(
      "",
      "has headings. They are kept in the service's description, and in front of the lines that need them.",
    );
  }
}
