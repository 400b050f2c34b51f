import { type Document, isRecord, withValue } from "../syntax/document";
import { parseYaml } from "../syntax/yaml";
import { POLICY_KINDS } from "./policy";

const FRONT_MATTER = /^\s*---[^\S\n]*\n[\s\S]*?\n(?=---[^\S\n]*(?:\n|$))/;
const POLICY_KEY = new RegExp(
  String.raw`^["']?(triggers|target_tools|required_tools|policy_type|type["']?:\s*["']?(${POLICY_KINDS.join("|")}))\b`,
  "m",
);

/** Each kind has a folder, named in the plural. */
function kindOfFolder(file: string): string | undefined {
  const folder = file.split(/[/\\]/).at(-2);
  return POLICY_KINDS.find((kind) => `${kind}s` === folder);
}

/** A system prompt may have front matter too. */
export function isPolicyMarkdown(text: string, file: string): boolean {
  const [head] = FRONT_MATTER.exec(text) ?? [];
  return head !== undefined && (kindOfFolder(file) !== undefined || POLICY_KEY.test(head));
}

/** The front matter, with the body as its `content`. */
export function parsePolicyMarkdown(text: string, file: string): Document {
  const [head = ""] = FRONT_MATTER.exec(text) ?? [];
  const document = parseYaml(head, file);
  if (!isRecord(document.value)) return document;
  const { type = kindOfFolder(file), ...fields } = document.value;
  return withValue(document, {
    policy_type: type,
    ...fields,
    content: text.slice(head.length + "---".length),
  });
}
