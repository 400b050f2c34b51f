import { z } from "zod";
import { parseJson } from "@/lib/domain/parse-json";
import type { Corrections, ReplyChecks } from "@/lib/domain/trace";
import { guardReply, holdsPhrase } from "@/lib/engine/light";

/** The caller's JSON Schema. An empty one takes any JSON. */
export type JsonSchema = Record<string, unknown>;

export interface GuardedJson {
  /** Empty if nothing that fits the schema could be written. */
  text: string;
  refusal?: string;
  corrections: Corrections;
  /** The model's own JSON was given up, so it no longer matters how that ended. */
  isReplaced: boolean;
}

/** A string value, and where it stands in the JSON's text. Editing there leaves large numbers as they are. */
interface Field {
  key: string;
  value: string;
  start: number;
  end: number;
}

const STRING = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;
const CODE_FENCE = /^\s*```\w*\s|```\s*$/g;
const REPLY_KEY = /answer|reply|response|message|text|content/i;
const PRIVATE_KEY = /reason|thought|think|rationale|analysis|internal|context|(^|_)id$/i;
const WITHHELD = "The reply was withheld, since it held forbidden content.";

function fieldsOf(json: string): Field[] {
  let key = "";
  return [...json.matchAll(STRING)].flatMap(({ 1: literal = "", 2: colon, index }) => {
    const value: string = JSON.parse(literal);
    if (!colon) return [{ key, value, start: index, end: index + literal.length }];
    key = value;
    return [];
  });
}

function withValue(json: string, { start, end }: Field, value: string): string {
  return json.slice(0, start) + JSON.stringify(value) + json.slice(end);
}

/** A schema that zod cannot read vouches for nothing. */
function fits(json: string, schema: JsonSchema): boolean {
  try {
    return z.fromJSONSchema(schema).safeParse(JSON.parse(json)).success;
  } catch {
    return false;
  }
}

function cutText(text: string, forbidden_content: string[], cuts: Corrections["cut_sentences"]): string {
  const guarded = guardReply(text, { required_wording: [], forbidden_content });
  cuts.push(...guarded.corrections.cut_sentences);
  return guarded.corrections.cut_sentences.length > 0 ? guarded.text.trim() : text;
}

function cutFields(json: string, forbidden: string[], cuts: Corrections["cut_sentences"]): string {
  return fieldsOf(json)
    .map((field) => ({ field, left: cutText(field.value, forbidden, cuts) }))
    .reduceRight(
      (text, { field, left }) => (left === field.value ? text : withValue(text, field, left)),
      json,
    );
}

/** The strings that a user is likely to be shown, the likeliest first. */
function shownFields(json: string): Field[] {
  const open = fieldsOf(json).filter(({ key }) => !PRIVATE_KEY.test(key));
  const named = open.filter(({ key }) => REPLY_KEY.test(key));
  return (named.length > 0 ? named : open).sort((a, b) => b.value.length - a.value.length);
}

function withWording(json: string, wording: readonly string[], schema: JsonSchema): string | undefined {
  for (const field of shownFields(json)) {
    const added = withValue(json, field, [field.value, ...wording].filter(Boolean).join("\n\n"));
    if (fits(added, schema)) return added;
  }
  return undefined;
}

const shapeSchema = z.object({
  type: z.union([z.string(), z.array(z.string())]).default([]),
  anyOf: z.array(z.unknown()).default([]),
  properties: z.record(z.string(), z.unknown()).default({}),
  required: z.array(z.string()).default([]),
});

/** A value that says nothing. A number, a boolean or a choice has none, since the app would act on it. */
function blank(schema: unknown, key = ""): unknown {
  const shape = shapeSchema.safeParse(schema).data;
  if (!shape) return undefined;
  const entries = (): [string, unknown][] =>
    Object.entries(shape.properties)
      .filter(([name]) => shape.required.includes(name) || REPLY_KEY.test(name))
      .map(([name, property]) => [name, blank(property, name)]);
  const blanks: Record<string, unknown> = {
    null: null,
    string: "",
    array: [],
    object: Object.fromEntries(entries()),
  };
  const options = [
    ...[shape.type].flat().map((type) => blanks[type]),
    ...shape.anyOf.map((option) => blank(option, key)),
  ].filter((option) => option !== undefined);
  if (REPLY_KEY.test(key) && options.includes("")) return "";
  return options.includes(null) ? null : options[0];
}

/** Words that no model put into JSON: a fixed reply, or the wording of a reply that failed. */
export function asJson(words: string, schema: JsonSchema): Pick<GuardedJson, "text" | "refusal"> {
  // With no schema the app's own key is unknown, so the refusal carries the words too.
  if (Object.keys(schema).length === 0) return { text: JSON.stringify({ message: words }), refusal: words };
  const text = withWording(JSON.stringify(blank(schema) ?? null), [words], schema);
  return text ? { text } : { text: "", refusal: words };
}

/** Holds a whole reply that was asked to be JSON to the turn's wording. One that needs no change gets none. */
export function guardJson(given: string, checks: ReplyChecks, schema: JsonSchema): GuardedJson {
  const { required_wording, forbidden_content } = checks;
  const json = given.replace(CODE_FENCE, "");
  const isJson = parseJson(json) !== undefined;
  const cut_sentences: Corrections["cut_sentences"] = [];
  const left = (isJson ? cutFields : cutText)(json, forbidden_content, cut_sentences);
  const isProse = !isJson && !/^\s*[{[]/.test(json);
  const shown = isJson ? shownFields(left).map(({ value }) => value) : isProse ? [left] : [];
  const added_wording = required_wording.filter(
    (wording) => !shown.some((text) => holdsPhrase(text, wording)),
  );
  const corrections = { added_wording, cut_sentences };
  const isKept = cut_sentences.length + (isJson ? added_wording : required_wording).length === 0;
  if (isKept) return { text: given, corrections, isReplaced: false };

  if (isJson) {
    const text = added_wording.length > 0 ? withWording(left, added_wording, schema) : left;
    if (text && fits(text, schema)) return { text, corrections, isReplaced: false };
  }
  const words = (isProse ? [left.trim(), ...added_wording] : required_wording).filter(Boolean).join("\n\n");
  const replaced = words && !isJson ? asJson(words, schema) : { text: "", refusal: words || WITHHELD };
  return { ...replaced, corrections, isReplaced: true };
}

/**
 * A tool's arguments less their forbidden sentences, which are added to `cuts`. Nothing if that empties an argument or
 * breaks the schema, since the call would then mean something else.
 */
export function guardArguments(
  given: string,
  forbidden: string[],
  schema: JsonSchema,
  cuts: Corrections["cut_sentences"],
): string | undefined {
  const isJson = parseJson(given) !== undefined;
  const left = (isJson ? cutFields : cutText)(given, forbidden, cuts);
  if (left === given) return given;
  const filled = (json: string): number => fieldsOf(json).filter(({ value }) => value !== "").length;
  return isJson && filled(left) === filled(given) && fits(left, schema) ? left : undefined;
}
