import { invalidFile } from "../file-problem";

const PAIRED = "if|for|unless|case|capture|macro|call|filter|block|with|raw|comment";
/** The tags of Jinja and Liquid, then of Handlebars and Mustache, then Jinja's comments. */
const OPENS = String.raw`\{%[-+]?\s*(?:${PAIRED})\b|\{\{~?[#^]\s*\w|(?<!\{)\{#(?![\w-]+\})`;
const CLOSES = String.raw`\{%[-+]?\s*end(?:${PAIRED})\b|\{\{~?/|#\}`;
const TAG = new RegExp(`(${OPENS})|${CLOSES}`, "g");

const FIRST_TAG = new RegExp(String.raw`(?:${OPENS})[^{}\n]{0,80}\}{0,2}`);

export function firstTemplateTag(text: string): string | undefined {
  return FIRST_TAG.exec(text)?.[0];
}

/** By the number of its first line, the last line of each outermost block such as `{% if %}` … `{% endif %}`. */
export function templateBlocks(text: string, file: string): Map<number, number> {
  const blocks = new Map<number, number>();
  let [first, depth, inComment] = [0, 0, false];
  for (const [index, line] of text.split("\n").entries()) {
    if (depth === 0) first = index + 1;
    for (const [tag, opens] of line.matchAll(TAG)) {
      if (inComment !== (tag === "#}") || (!opens && depth === 0)) continue;
      inComment = tag === "{#";
      depth += opens ? 1 : -1;
      blocks.set(first, index + 1);
    }
  }
  if (depth === 0) return blocks;
  const message =
    "opens a template block that is never closed. Add its end, such as {% endif %}, or remove the tag.";
  throw invalidFile(file, [{ place: `line ${first}`, message }]);
}
