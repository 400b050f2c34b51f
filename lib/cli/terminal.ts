import { once } from "node:events";

/** Keeps a file's text from sending commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Results go to standard output. Waits while a slow reader catches up. */
export async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** All else goes to standard error. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A reader such as `head` may leave before the output ends, which is no failure. */
export function endQuietlyOnClosedPipe(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") note(`The output could not be written: ${error.message}`);
      process.exit(error.code === "EPIPE" ? 0 : 1);
    });
  }
}
