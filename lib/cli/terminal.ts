import { StudioError } from "@/lib/domain/errors";

/** Keeps a file's text from sending commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Results go to standard output. Waits while a slow reader catches up. */
export function print(line: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(`${line}\n`, (cause) => {
      if (!cause) resolve();
      else
        reject(
          new StudioError("unavailable", `The output could not be written: ${cause.message}`, { cause }),
        );
    });
  });
}

/** All else goes to standard error. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** `print` throws for a failed write, so that the command unwinds and its worker stops in good order. */
export function ignoreStreamErrorEvents(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
}
