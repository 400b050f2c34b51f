import type { UserModel } from "@/lib/domain/persona";
import { lookUp } from "../values";

const FIELD = /\{\{\s*user\.([\p{L}\p{N}_.-]+)\s*\}\}/gu;

/** Stands in for a field that the user model lacks. */
const UNKNOWN = "not known";

/** A value as one line of text, so that it cannot open a section of the prompt. */
export function inline(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(inline).filter(Boolean).join("; ");
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  return text
    .split(/[\n\r\v\f\u0085\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");
}

/** Fills `{{user.field}}` in one pass: a value is never escaped for HTML and never expanded again. */
export function fillTemplate(template: string, userModel: UserModel): string {
  return template.replace(FIELD, (field, path: string, offset: number) => {
    const isInBrackets = template[offset - 1] === "(" && template[offset + field.length] === ")";
    const value = inline(lookUp(userModel, path)) || (isInBrackets ? UNKNOWN : `(${UNKNOWN})`);
    const lineSoFar = template.slice(template.lastIndexOf("\n", offset) + 1, offset);
    return lineSoFar.trim() === "" && value.startsWith("#") ? `\\${value}` : value;
  });
}
