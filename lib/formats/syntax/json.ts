import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { invalidFile } from "../file-problem";
import { type Document, pathAndParents } from "./document";

function findRepeatedKey(node: Node): Node | undefined {
  const keys = new Set<string>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    if (key && keys.has(key.value)) return key;
    if (key) keys.add(key.value);
    const nested = findRepeatedKey(child);
    if (nested) return nested;
  }
  return undefined;
}

/** `CommaExpected` becomes `comma expected`. */
function describe({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
}

/** Comments and trailing commas are allowed. `firstLine` is for text that is a part of its file. */
export function parseJson(text: string, fileName: string, firstLine = 1): Document {
  const lineAt = (offset: number): number => firstLine + text.slice(0, offset).split("\n").length - 1;
  const refusal = (offset: number, message: string): Error =>
    invalidFile(fileName, [{ place: `line ${lineAt(offset)}`, message }]);

  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (errors[0]) throw refusal(errors[0].offset, `is not valid JSON (${describe(errors[0])})`);
    if (!root) throw refusal(0, "is empty");
    const repeated = findRepeatedKey(root);
    if (repeated) throw refusal(repeated.offset, `gives "${repeated.value}" twice`);

    return {
      fileName,
      value: getNodeValue(root),
      lineOf(path): number {
        const nodes = pathAndParents(path).map((steps) => findNodeAtLocation(root, [...steps]));
        return lineAt(nodes.find(Boolean)?.offset ?? 0);
      },
      spellingOf(path): string | undefined {
        const node = findNodeAtLocation(root, [...path]);
        return node && text.slice(node.offset, node.offset + node.length);
      },
    };
  } catch (error) {
    throw error instanceof RangeError ? refusal(0, "is nested too deeply") : error;
  }
}
