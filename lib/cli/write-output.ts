import { stat, writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { messageOf, StudioError } from "@/lib/domain/errors";
import { print } from "./terminal";

/** Writes to `--output`, or else to standard output. A failure leaves an existing file as it was. */
export async function writeOutput(file: string | undefined, text: string): Promise<void> {
  if (file === undefined) return print(text.replace(/\n$/, ""));
  try {
    // An atomic write would put a file in the place of a pipe or a device.
    const isSpecial = (await stat(file).catch(() => undefined))?.isFile() === false;
    await (isSpecial ? writeFile(file, text) : writeFileAtomic(file, text));
  } catch (cause) {
    throw new StudioError("unavailable", `${file} could not be written: ${messageOf(cause)}`, { cause });
  }
}
