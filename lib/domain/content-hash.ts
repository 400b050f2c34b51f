import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

export function sha256(text: string): string {
  return hash("sha256", text);
}

/** The hash of parsed content, whatever the order of its keys. */
export function contentHash(content: object): string {
  return sha256(stringify(content));
}
