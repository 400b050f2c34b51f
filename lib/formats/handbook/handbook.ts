import { groupBy } from "@/lib/domain/group-by";
import { LIMITS } from "@/lib/domain/limits";
import { invalidFile } from "../file-problem";
import { isPromptHeading } from "../prompt/propose";
import { firstTemplateTag } from "../prompt/template-blocks";
import { checkBehaviorCount, type Report } from "../report";
import { guessField, isTriggerField } from "../sheets/mapping";
import { type Document, isRecord } from "../syntax/document";
import { folded, stemOf } from "../syntax/text";
import { behaviorEntrySchema } from "../workspace/behavior-entry";
import { gathersSections, markdownSections, nestedSections, type Section } from "./sections";

/** Headings that name a part of a procedure, and no procedure. */
const PART =
  /^(step \d+\b.*|(description|summary|overview|introduction|purpose|scope|background|contents|table of contents|(next )?step|action|instruction|procedure|text|content|body|detail|note|tip|example|exception|prerequisite|do|don['’]t|id|version|owner|updated)s?)$/i;
const DESCRIPTION = /^(description|summary|purpose)$/i;
const NAMED_HANDBOOK = /handbook|playbook|runbook|manual|procedures|(\b|_)sops?(\b|_)/i;
const SPEAKS_TO_MODEL =
  /^[-*#>\s]{0,8}(you are (an?|the|\p{Lu})|you['’]re (an?|the) |your (name|role) is|act as)/imu;

/** Keeps the refusal of a very long text quick. Choosing the format reads a longer one. */
const LONGEST_GUESSED = 2_000_000;

interface Procedure {
  section: Section;
  /** Outermost first, each with only what it says itself. */
  chapters: Section[];
}

function saysWhen({ title }: Section): boolean {
  return !/^example/i.test(title) && isTriggerField(guessField(title)?.field ?? null);
}

function isPart(section: Section): boolean {
  return (
    section.isField ||
    PART.test(section.title) ||
    saysWhen(section) ||
    guessField(section.title)?.field === "instruction"
  );
}

function everySection({ sections }: Section): Section[] {
  return sections.flatMap((section) => [section, ...everySection(section)]);
}

/** The sections that have no subsection but their own parts. What remains of the root is the preface. */
function split(root: Section): { preface: Section[]; procedures: Procedure[] } {
  const uses = groupBy(everySection(root), ({ title }) => folded(title));
  // Headings that every procedure repeats are parts too, in any language.
  const isRepeated = ({ title }: Section): boolean => (uses.get(folded(title))?.length ?? 0) > 1;

  function proceduresIn(section: Section, chapters: Section[]): Procedure[] {
    const subjects = section.sections.filter((inner) => !isPart(inner));
    if (subjects.every(isRepeated)) return [{ section, chapters }];
    const chapter = { ...section, sections: section.sections.filter(isPart) };
    // Too long to repeat in each procedure. As one behavior, it is refused once and at its own line.
    if (wordingOf(chapter).length > LIMITS.instruction) return [{ section, chapters }];
    return subjects.flatMap((inner) => proceduresIn(inner, [...chapters, chapter]));
  }
  return {
    preface: [{ ...root, sections: [] }, ...root.sections.filter(isPart)].filter(wordingOf),
    procedures: root.sections.flatMap((section) => (isPart(section) ? [] : proceduresIn(section, []))),
  };
}

function wordingOf({ text, sections }: Section): string {
  const parts = sections.map((part) => {
    const wording = wordingOf(part);
    // A heading with nothing under it may be a step in itself.
    return wording
      ? `${part.title}:\n${wording}`
      : isPart(part) && !/^step \d/i.test(part.title)
        ? ""
        : part.title;
  });
  return [text, ...parts].filter(Boolean).join("\n\n");
}

/** A list gives a phrase for each entry, and prose one for each paragraph. */
function phrasesIn(section: Section): string[] {
  return wordingOf(section)
    .split(/\n\s*\n|^\s*(?:[-*+•>]|\d+[.)])\s+/m)
    .map((phrase) =>
      phrase
        .replace(/\s+/g, " ")
        .trim()
        .replace(/^["“]([^"“”]*)["”]$/, "$1"),
    )
    .filter((phrase) => phrase && !phrase.endsWith(":"));
}

function toEntry({ section, chapters }: Procedure, name: string): { value: object; assumed: string[] } {
  const describes = ({ title }: Section): boolean => DESCRIPTION.test(title);
  const levels = [...chapters, section];
  const description = levels.flatMap((level) =>
    level.sections
      .filter((part) => describes(part) && wordingOf(part))
      .map((part) => (level === section ? "" : `${level.title}: `) + wordingOf(part)),
  );
  const instruction = levels.map((level) => {
    const isOwn = level === section;
    const wording = wordingOf({
      ...level,
      sections: level.sections.filter((part) => !describes(part) && !(isOwn && saysWhen(part))),
    });
    return wording && !isOwn ? `For all of "${level.title}":\n${wording}` : wording;
  });
  const phrases = section.sections.filter(saysWhen).flatMap(phrasesIn);
  return {
    value: {
      name,
      description: description.join("\n"),
      conversation_triggers: phrases.length > 0 ? phrases : [section.title],
      action: { instruction: instruction.filter(Boolean).join("\n\n") },
      tags: { domain: chapters[0]?.title },
    },
    assumed: phrases.length > 0 ? [] : ["conversation_triggers"],
  };
}

/** A system prompt has headings too, so this takes more: no word to a model, and a handbook's name or many subjects. */
export function isHandbookText(text: string, file: string): boolean {
  if (SPEAKS_TO_MODEL.test(text) || firstTemplateTag(text) || /prompt|system/i.test(stemOf(file)))
    return false;
  if (text.length > LONGEST_GUESSED) return false;
  const root = markdownSections(text, file);
  if (/prompt|assistant|agent$|bot$/i.test(root.title) && !NAMED_HANDBOOK.test(root.title)) return false;
  const { procedures } = split(root);
  if (NAMED_HANDBOOK.test(`${stemOf(file)} ${root.title}`)) return procedures.length >= 2;
  return (
    procedures.length >= 4 &&
    !everySection(root).some((section) => !isPart(section) && isPromptHeading(section.title))
  );
}

/** Fields that hold prose about several subjects, and are not those of a behavior. */
export function isHandbookDocument(root: Document): boolean {
  const records = Array.isArray(root.value) ? root.value : [root.value];
  if (!records.every(isRecord)) return false;
  const keys = records.flatMap(Object.keys);
  const isOurs = (key: string): boolean =>
    key !== "description" && Object.hasOwn(behaviorEntrySchema.shape, key);
  if (keys.some(isOurs) && !keys.some(gathersSections)) return false;
  const { procedures } = split(nestedSections(root));
  const inProse = procedures.filter(({ section }) => /\S \S+ \S/.test(wordingOf(section)));
  return inProse.length >= 2 && inProse.length * 2 > procedures.length;
}

/** Each procedure becomes a draft behavior. What its chapters say comes first in its instruction. */
export function readHandbook(root: Section, report: Report): void {
  const { file } = root.locate();
  const { preface, procedures } = split(root);
  if (procedures.length === 0) {
    throw invalidFile(file, [
      { message: 'has no sections. Start each procedure with a heading, such as "## Refunds".' },
    ]);
  }
  checkBehaviorCount(procedures.length, file);
  for (const { title } of preface) {
    const message =
      "has text that belongs to no procedure, and is left out. If it always applies, put it in the service.";
    report.on(file, title || null).dropped("", message);
  }
  const namesakes = groupBy(procedures, ({ section }) => folded(section.title));
  for (const procedure of procedures) {
    const { section, chapters } = procedure;
    const isShared = namesakes.get(folded(section.title))?.length !== 1;
    const name = [...(isShared ? chapters : []), section].map(({ title }) => title).join(": ");
    const { value, assumed } = toEntry(procedure, name);
    if (assumed.length > 0) {
      report
        .on(file, name)
        .changed("", "has procedures whose only trigger is their heading. Add things that a user might say.");
    }
    report.add("behaviors", { value, assumed, locate: section.locate, spellingOf: () => undefined });
  }
}
