import { isNode, isScalar, LineCounter, parse, parseDocument, type Document as YamlDocument } from "yaml";
import { LIMITS } from "@/lib/domain/limits";
import { invalidFile } from "../file-problem";
import { type Document, fieldOf, lineLocation, pathAndParents } from "./document";
import { isTooDeep, TOO_DEEP } from "./nesting";

/** Enough for every behavior of a large workspace to share an anchor, and too few to exhaust memory. */
const OPTIONS = { merge: true, maxAliasCount: 10_000, logLevel: "error" } as const;

const CAUSES: Record<string, string> = {
  MULTIPLE_DOCS: "a second document starts here",
  TAG_RESOLVE_FAILED: "a tag such as !name is never run. Put quotes around text that starts with !",
};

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

export function parseYaml(text: string, file: string): Document {
  const stuck = /^[ -]*\w+:\u00A0/m.exec(text);
  const lineCounter = new LineCounter();
  const yaml = parseDocument(text, { ...OPTIONS, lineCounter, prettyErrors: false });
  if (yaml.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) {
    throw invalidFile(file, [{ message: TOO_DEEP }]);
  }
  // A warning counts too: `!important call now` would otherwise lose its first word as an unknown tag.
  const [error] = [...yaml.errors, ...yaml.warnings];
  if (error && stuck) {
    const place = `line ${lineCounter.linePos(stuck.index).line}`;
    throw invalidFile(file, [
      { place, message: "has a no-break space after its colon. Type an ordinary space." },
    ]);
  }
  if (error) {
    const place = `line ${lineCounter.linePos(error.pos[0]).line}`;
    throw invalidFile(file, [
      { place, message: `is not valid YAML (${CAUSES[error.code] ?? error.message})` },
    ]);
  }
  const value = expand(yaml, file);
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
