import { normalizePhrase } from "@/lib/domain/phrase";

const YES =
  "yes|yeah|yep|yup|correct|confirmed|confirm|i confirm|thats right|thats correct|absolutely|definitely";
const WITH_YES = "please|thanks|thank you|ok|okay|sure|it is|i am|i do|i have|go ahead|do it|im sure";
const PLAIN_YES = new RegExp(`^((${WITH_YES}) )*(${YES})( (${YES}|${WITH_YES}))*$`);

/** A yes with nothing that could take it back: "yes please", but not "yes, but" or "yes?". English only. */
export function isPlainYes(text: string): boolean {
  return text.length <= 80 && !text.includes("?") && PLAIN_YES.test(normalizePhrase(text));
}
