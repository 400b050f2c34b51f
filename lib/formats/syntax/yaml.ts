import {
  Composer,
  type CST,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  parse,
  visit,
  type Document as YamlDocument,
} from "yaml";
import { LIMITS } from "@/lib/domain/limits";
import { invalidFile } from "../file-problem";
import { type Document, fieldOf, lineLocation, pathAndParents } from "./document";
import { isTooDeep, TOO_DEEP } from "./nesting";

const OPTIONS = {
  merge: true,
  // Enough for every behavior of a large workspace to share an anchor, and too few to exhaust memory.
  maxAliasCount: 10_000,
  // The library compares every key with every other, which takes minutes on a large map.
  uniqueKeys: false,
  logLevel: "error",
} as const;

const UNKNOWN_TAG = "a tag such as !name is never run. Put quotes around text that starts with !";

/** Beside the open lists and maps, the parser's stack holds the document and the value being read. */
const DEEPEST_STACK = LIMITS.nesting + 2;

type Refusal = (offset: number, message: string) => Error;

/** Roughly in bytes. It visits what aliases share only once, and is infinite for one that holds itself. */
function expandedSize(value: unknown, sizes: Map<object, number>): number {
  if (typeof value !== "object" || value === null) return 16 + String(value).length;
  const known = sizes.get(value);
  if (known !== undefined) return known;
  sizes.set(value, Number.POSITIVE_INFINITY);
  const size = Object.values(value).reduce((sum: number, part) => sum + expandedSize(part, sizes), 16);
  sizes.set(value, size);
  return size;
}

function expand(yaml: YamlDocument, file: string): unknown {
  try {
    const value: unknown = yaml.toJS(OPTIONS);
    if (expandedSize(value, new Map()) <= LIMITS.unpackedBytes) return value;
  } catch {
    // Refused below.
  }
  const message =
    "has an alias (*name) that is undefined, holds itself or repeats too often. Put quotes around text that starts with *.";
  throw invalidFile(file, [{ message }]);
}

/** How long the file's main list is, if it is written with dashes. Far quicker than parsing a large file. */
export function countYamlList(text: string): number {
  const [, list = text] = text.split(/^(?:behaviors|policies|routes):[^\S\n]*$/m, 2);
  const [block = ""] = list.split(/^["'\w]/m, 1);
  const indent = /^( *)-\s/m.exec(block)?.[1];
  return indent === undefined ? 0 : (block.match(new RegExp(`^${indent}-\\s`, "gm"))?.length ?? 0);
}

/** The library has no limit on depth, and would read a deep file to its end before it ran out of stack. */
function* shallowTokens(text: string, lines: LineCounter, refusal: Refusal): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > DEEPEST_STACK) throw refusal(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

function refuseRepeatedKeys(yaml: YamlDocument, refusal: Refusal): void {
  visit(yaml, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value)) throw refusal(key.range?.[0] ?? 0, `gives "${key.source}" twice`);
        seen.add(key.value);
      }
    },
  });
}

function soleDocument(text: string, lines: LineCounter, refusal: Refusal): YamlDocument {
  const [yaml, second] = new Composer(OPTIONS).compose(
    shallowTokens(text, lines, refusal),
    true,
    text.length,
  );
  if (!yaml) throw refusal(0, "is empty");
  // A warning counts too: `!important call now` would otherwise lose its first word as an unknown tag.
  const [error] = [...yaml.errors, ...yaml.warnings];
  if (error) {
    const stuck = /^[ -]*\w+:\u00A0/m.exec(text);
    if (stuck) throw refusal(stuck.index, "has a no-break space after its colon. Type an ordinary space.");
    const cause = error.code === "TAG_RESOLVE_FAILED" ? UNKNOWN_TAG : error.message;
    throw refusal(error.pos[0], `is not valid YAML (${cause})`);
  }
  if (second) throw refusal(second.range[0], "is not valid YAML (a second document starts here)");
  refuseRepeatedKeys(yaml, refusal);
  return yaml;
}

export function parseYaml(text: string, file: string): Document {
  const lineCounter = new LineCounter();
  const yaml = soleDocument(text, lineCounter, (offset, message) =>
    invalidFile(file, [{ place: `line ${lineCounter.linePos(offset).line}`, message }]),
  );
  const value = expand(yaml, file);
  // Aliases can nest it further than it is written.
  if (isTooDeep(value)) throw invalidFile(file, [{ message: TOO_DEEP }]);

  let spellings: unknown;
  return {
    value,
    locate(path) {
      const node = pathAndParents(path)
        .map((steps) => yaml.getIn(steps, true))
        .find(isNode);
      return lineLocation(file, lineCounter.linePos(node?.range?.[0] ?? 0).line, path);
    },
    spellingOf(path) {
      const node = yaml.getIn(path, true);
      if (isScalar(node)) return node.source;
      // It lies behind an alias. The failsafe schema reads every scalar as text.
      spellings ??= parse(text, { ...OPTIONS, schema: "failsafe" });
      const spelling = fieldOf(spellings, ...path);
      return typeof spelling === "string" ? spelling : undefined;
    },
  };
}
