import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { LineCounter } from "yaml";
import { LIMITS } from "@/lib/domain/limits";
import { invalidFile } from "../file-problem";
import type { Report } from "../report";
import { type Document, fieldOf, hasAny, lineLocation, listOf, pathAndParents } from "./document";
import { isTooDeep, TOO_DEEP } from "./nesting";
import { checkRowCount } from "./text";

function findRepeatedKey(node: Node): Node | undefined {
  const keys = new Set<string>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    if (key && keys.has(key.value)) return key;
    if (key) keys.add(key.value);
    const nested = child.children && findRepeatedKey(child);
    if (nested) return nested;
  }
  return undefined;
}

/** `CommaExpected` becomes `comma expected`. */
function describe({ error, offset }: ParseError, text: string): string {
  if (/[“”‘’']/.test(text.charAt(offset))) return 'put text in straight double quotes: "';
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
}

function countLines(text: string): LineCounter {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return lines;
}

/** Comments and trailing commas are allowed. `firstLine` is for text that is a part of its file. */
export function parseJson(text: string, file: string, firstLine = 1): Document {
  const lines = countLines(text);
  const lineAt = (offset: number): number => firstLine + lines.linePos(offset).line - 1;
  const refusal = (offset: number, message: string): Error =>
    invalidFile(file, [{ place: `line ${lineAt(offset)}`, message }]);

  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (errors[0]) throw refusal(errors[0].offset, `is not valid JSON (${describe(errors[0], text)})`);
    if (!root) throw refusal(0, "is empty");
    const repeated = findRepeatedKey(root);
    if (repeated) throw refusal(repeated.offset, `gives "${repeated.value}" twice`);
    const value: unknown = getNodeValue(root);
    if (isTooDeep(value)) throw refusal(0, TOO_DEEP);

    return {
      value,
      locate(path) {
        const nodes = pathAndParents(path).map((steps) => findNodeAtLocation(root, [...steps]));
        return lineLocation(file, lineAt(nodes.find(Boolean)?.offset ?? 0), path);
      },
      spellingOf(path) {
        const node = findNodeAtLocation(root, [...path]);
        return node && text.slice(node.offset, node.offset + node.length);
      },
    };
  } catch (error) {
    throw error instanceof RangeError ? refusal(0, TOO_DEEP) : error;
  }
}

/** Tells JSON from prose that opens with `[Role]` or `{{company}}`. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\/\/|\/\*|\{\s*("|\}|\/[/*])|\[\s*([[{\]"]|\/[/*]))/.test(text);
}

function isJsonLines(text: string, file: string): boolean {
  if (/\.(jsonl|ndjson)$/i.test(file)) return !/^\s*[[{]\s*\n/.test(text) && text.trim().includes("\n");
  return /^\s*[[{].*[}\]][^\S\n]*\n\s*[[{]/.test(text);
}

/** Those that are neither blank nor a comment. */
function recordLines(text: string, file: string): { line: string; number: number }[] {
  const records: { line: string; number: number }[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (!/^\s*(#|\/\/|$)/.test(line)) checkRowCount(records.push({ line, number: index + 1 }), file);
  }
  return records;
}

/**
 * How many named records the file lists, if it is strict JSON with enough names to pass the limit, and else 0.
 * Far quicker than parsing it with places.
 */
export function countJsonList(text: string, file: string): number {
  const enough = LIMITS.behaviorsPerImport + 1;
  if (text.split('"name"', enough).length < enough) return 0;
  const records = isJsonLines(text, file) ? recordLines(text, file) : undefined;
  try {
    const value: unknown = records?.map(({ line }) => JSON.parse(line)) ?? JSON.parse(text);
    const list = fieldOf(value, "behaviors") ?? fieldOf(value, "policies") ?? value;
    const isNamed = (entry: unknown): boolean => hasAny(entry, "name") && !hasAny(entry, "turns", "messages");
    return Array.isArray(list) ? list.filter(isNamed).length : 0;
  } catch {
    return 0;
  }
}

/** JSON Lines becomes a list, without comments and the lines that cannot be read. */
export function parseJsonOrLines(text: string, file: string, report: Report): Document {
  if (!isJsonLines(text, file)) return parseJson(text, file);
  const documents = recordLines(text, file).flatMap(
    ({ line, number }) => report.attempt("file", file, () => parseJson(line, file, number)) ?? [],
  );
  return listOf(file, documents);
}
