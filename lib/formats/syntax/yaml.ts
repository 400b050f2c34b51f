import { isNode, LineCounter, parse, parseDocument, type Document as YamlDocument } from "yaml";
import { invalidFile } from "../file-problem";
import { type Document, pathAndParents } from "./document";

/** Enough for every behavior of a large workspace to share an anchor, and too few to exhaust memory. */
const OPTIONS = { merge: true, maxAliasCount: 10_000, logLevel: "error" } as const;

function expand(yaml: YamlDocument, fileName: string): unknown {
  try {
    const value: unknown = yaml.toJS(OPTIONS);
    // Throws if an alias holds itself.
    JSON.stringify(value);
    return value;
  } catch {
    const message =
      "has an alias (*name) that is undefined, holds itself or repeats too often. Put quotes around text that starts with *.";
    throw invalidFile(fileName, [{ message }]);
  }
}

export function parseYaml(text: string, fileName: string): Document {
  const lineCounter = new LineCounter();
  const yaml = parseDocument(text, { ...OPTIONS, lineCounter, prettyErrors: false });
  // A warning counts too: `!important call now` would otherwise lose its first word as an unknown tag.
  const [error] = [...yaml.errors, ...yaml.warnings];
  if (error) {
    const place = `line ${lineCounter.linePos(error.pos[0]).line}`;
    const cause = error.code === "MULTIPLE_DOCS" ? "a second document starts here" : error.message;
    throw invalidFile(fileName, [{ place, message: `is not valid YAML (${cause})` }]);
  }

  let spellings: unknown;
  return {
    fileName,
    value: expand(yaml, fileName),
    lineOf(path): number {
      const node = pathAndParents(path)
        .map((steps) => yaml.getIn(steps, true))
        .find(isNode);
      return lineCounter.linePos(node?.range?.[0] ?? 0).line;
    },
    spellingOf(path): string | undefined {
      // The failsafe schema reads every scalar as text.
      spellings ??= parse(text, { ...OPTIONS, schema: "failsafe" });
      const spelling = path.reduce((parent, step) => Reflect.get(Object(parent), step), spellings);
      return typeof spelling === "string" ? spelling : undefined;
    },
  };
}
