import { readFile } from "node:fs/promises";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { type Bundle, verifyBundle } from "./bundle";

/** Undefined for text that is not JSON, such as a YAML workspace, which `verifyBundle` then names for what it is. */
function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function readBundleFile(file: string, signers: readonly string[]): Promise<Bundle> {
  const text = await readFile(file, "utf8").catch((cause: unknown) => {
    throw new StudioError("invalid", `${file}: cannot be read (${messageOf(cause)})`, { cause });
  });
  return verifyBundle(parseOrNothing(text), file, signers);
}
