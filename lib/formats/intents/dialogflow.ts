import { z } from "zod";
import { nameSchema } from "@/lib/domain/fields";
import { groupBy } from "@/lib/domain/group-by";
import { priorityFrom } from "../priority";
import type { Report } from "../report";
import { type Document, fieldOf, fileOf, hasAny } from "../syntax/document";
import { stemOf } from "../syntax/text";
import { validate } from "../syntax/validate";
import type { Intents } from "./intents";

const USUAL_PRIORITY = 500_000;
/** `NAME.json` holds an intent, and `NAME_usersays_LANGUAGE.json` its training phrases. */
const PHRASES_FILE = /_usersays_[\w-]+(?=\.json$)/i;

const listSchema = z.array(z.unknown()).default([]);
const phrasesSchema = z.array(
  z.object({
    data: z.array(z.object({ text: z.string().default("") })),
    isTemplate: z.boolean().default(false),
  }),
);
const messageSchema = z.object({
  lang: z.string().default(""),
  platform: z.string().optional(),
  speech: z.union([z.array(z.string()), z.string()]).optional(),
});
const intentSchema = z.object({
  name: nameSchema,
  contexts: listSchema,
  events: listSchema,
  priority: z.number().default(0),
  fallbackIntent: z.boolean().default(false),
  webhookUsed: z.boolean().default(false),
  /** Where older exports keep the phrases. */
  userSays: phrasesSchema.default([]),
  responses: z
    .array(z.object({ parameters: listSchema, messages: z.array(messageSchema).default([]) }))
    .default([]),
});

export function isDialogflow(root: Document): boolean {
  const { value } = root;
  if (!Array.isArray(value)) return hasAny(value, "responses") && hasAny(value, "contexts", "fallbackIntent");
  return (
    PHRASES_FILE.test(fileOf(root)) ||
    (hasAny(value[0], "isTemplate") && Array.isArray(fieldOf(value, 0, "data")))
  );
}

function textOf({ data, isTemplate }: z.infer<typeof phrasesSchema>[number]): string {
  const text = data.map((part) => part.text).join("");
  // A template has `@sys.date:day` where an example would have a value.
  return (isTemplate ? text.replace(/@(?:[\w.-]+:)?([\w.-]+)/g, "$1") : text).trim();
}

/** The wordings of each reply in turn. The same step in another language is one more wording. */
function repliesIn(messages: readonly z.infer<typeof messageSchema>[]): string[][] {
  const steps: string[][] = [];
  for (const inLanguage of groupBy(messages, ({ lang }) => lang).values()) {
    const wordings = inLanguage.map(({ speech = [] }) => [speech].flat().filter((text) => text.trim()));
    for (const [step, texts] of wordings.filter(({ length }) => length > 0).entries()) {
      steps[step] = [...(steps[step] ?? []), ...texts];
    }
  }
  return steps;
}

/** Reads one file from the `intents` folder of a Dialogflow ES export. */
export function readDialogflow(root: Document, intents: Intents, report: Report): void {
  const file = fileOf(root);
  const key = file.replace(PHRASES_FILE, "");
  const source = Array.isArray(root.value) ? undefined : validate(intentSchema, root);
  const texts = (source?.userSays ?? validate(phrasesSchema, root)).map(textOf);
  const intent = intents.intent(key, { file }, stemOf(key));
  for (const text of texts) if (text) intent.phrases.add(text);
  if (!source) return;

  const { name, contexts, priority, responses, fallbackIntent } = source;
  Object.assign(intent, { name, at: { file }, isFallback: fallbackIntent });
  if (fallbackIntent) return;
  const notes = report.on(file, name);
  if (priority < 0) notes.changed("priority", "is Ignore, so the behavior is inactive.");
  if (contexts.length > 0) {
    const message =
      "limit an intent to one point in a dialogue. It is inactive until you give it a condition.";
    intents.leftOut("contexts", message, name);
  }
  const isRanked = priority > 0 && priority !== USUAL_PRIORITY;
  intent.fields = {
    ...((priority < 0 || contexts.length > 0) && { is_active: false }),
    ...(isRanked && { tags: { priority: priorityFrom(priority, USUAL_PRIORITY, notes) } }),
  };

  const messages = responses.flatMap((response) => response.messages);
  const plain = messages.filter(({ platform, speech }) => !platform && speech !== undefined);
  const lost = {
    events: source.events.length > 0,
    parameters: responses.some(({ parameters }) => parameters.length > 0),
    webhooks: source.webhookUsed,
    "rich messages": plain.length < messages.length,
  };
  for (const [field, isLost] of Object.entries(lost)) {
    if (isLost) intents.leftOut(field, "have no counterpart here, and are left out.", name);
  }
  const replies = repliesIn(plain).map((wordings, step) => {
    intents.replies.set(`${key}:${step}`, wordings);
    return `${key}:${step}`;
  });
  intents.answer(key, { replies, doesMore: false });
}
