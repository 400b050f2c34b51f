import {
  type CompletionItem,
  getLanguageService,
  type JSONDocument,
  type JSONSchema,
  type Position,
  type Range,
  TextDocument,
} from "vscode-json-languageservice";
import { type Behavior, behaviorSchema } from "@/lib/domain/behavior";
import { fieldProblems } from "@/lib/domain/errors";
import { behaviorEntrySchema, toBehavior } from "@/lib/formats/workspace/behavior-entry";
import published from "@/schema/workspace.schema.json";

const URI = "behavior.json";

// Monaco's own JSON mode wraps this service, but would bring every editor feature into the instruction's editor too.
const service = getLanguageService({});
service.configure({
  schemas: [
    {
      uri: "behavior.schema.json",
      fileMatch: [URI],
      schema: published.properties.behaviors.items as JSONSchema,
    },
  ],
});

function parsed(text: string): [TextDocument, JSONDocument] {
  const document = TextDocument.create(URI, "json", 0, text);
  return [document, service.parseJSONDocument(document)];
}

export interface RawProblem {
  message: string;
  range?: Range;
}

export interface RawReading {
  text: string;
  problems: RawProblem[];
  /** Set if there is no problem. */
  behavior?: Behavior;
}

/** Holds the text against the published schema, and then against the rules that a schema cannot state. */
export async function readRaw(text: string, id: string): Promise<RawReading> {
  if (text.trim() === "") return { text, problems: [{ message: "It is empty." }] };
  const faults = await service.doValidation(...parsed(text), { comments: "error", trailingCommas: "error" });
  if (faults.length > 0)
    return { text, problems: faults.map(({ message, range }) => ({ message: String(message), range })) };

  const entry = behaviorEntrySchema.safeParse(JSON.parse(text));
  const { data, error } = entry.success ? behaviorSchema.safeParse(toBehavior(entry.data)) : entry;
  if (error)
    return {
      text,
      problems: fieldProblems(error).map(({ field, message }) => ({ message: `${field} ${message}` })),
    };
  const isOwnId = (entry.data?.id ?? id) === id;
  return isOwnId
    ? { text, problems: [], behavior: data }
    : { text, problems: [{ message: "id cannot be changed. Remove it." }] };
}

export async function completionsAt(text: string, position: Position): Promise<CompletionItem[]> {
  const [document, json] = parsed(text);
  return (await service.doComplete(document, position, json))?.items ?? [];
}
