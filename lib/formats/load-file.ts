import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { isStudioError, messageOf } from "@/lib/domain/errors";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { WorkspaceWithTests } from "@/lib/domain/test-set";
import { invalidFile, refuseInvalid } from "./file-problem";
import { checkTotalSize, type InputFile, readImport } from "./read-import";
import type { ReadOptions } from "./read-options";
import { readWorkspace } from "./read-workspace";
import { isSkippedFolder, reasonToSkip } from "./recognise";
import { checkFileSize } from "./syntax/text";
import { describeNote } from "./wording";

const READ_FAILURES: Record<string, string> = {
  ENOENT: "does not exist",
  EACCES: "cannot be read: permission denied",
};

async function onDisk<Value>(name: string, read: () => Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    if (isStudioError(error)) throw error;
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    throw invalidFile(name, [{ message: READ_FAILURES[code] ?? `cannot be read: ${messageOf(error)}` }]);
  }
}

/** In the order of their names. Links are not followed, so nothing outside the folder is read. */
async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const lists = entries.map((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.isDirectory()) return isSkippedFolder(entry.name) ? [] : filesUnder(name);
    return entry.isFile() ? [name] : [];
  });
  return (await Promise.all(lists)).flat().sort();
}

async function expand(name: string): Promise<string[]> {
  if (!(await stat(name)).isDirectory()) return [name];
  const names = await filesUnder(name);
  if (names.length === 0) throw invalidFile(name, [{ message: "is a folder with no files in it" }]);
  return names;
}

/** The files at these paths, a folder standing for all that is in it. One that will be skipped is not opened. */
export async function loadFiles(paths: readonly string[]): Promise<InputFile[]> {
  const names = (await Promise.all(paths.map((name) => onDisk(name, () => expand(name))))).flat();
  const files: InputFile[] = [];
  let total = 0;
  for (const name of names) {
    const bytes = await onDisk(name, async () => {
      if (reasonToSkip(name, names.length > 1)) return new Uint8Array();
      const { size } = await stat(name);
      checkFileSize(size, name);
      total += size;
      checkTotalSize(total);
      return readFile(name);
    });
    files.push({ name, bytes });
  }
  return files;
}

export async function loadWorkspaceFile(name: string, options?: ReadOptions): Promise<WorkspaceWithTests> {
  return readWorkspace(await loadFiles([name]), options);
}

export async function loadConversationsFile(
  name: string,
  onNote?: ReadOptions["onNote"],
): Promise<LabelledConversation[]> {
  if ((await onDisk(name, () => stat(name))).isDirectory()) {
    throw invalidFile(name, [{ message: "is a folder, not a file" }]);
  }
  const result = await readImport(await loadFiles([name]), { format: "transcript" });
  refuseInvalid(result.invalid);
  if (result.conversations.length === 0) throw invalidFile(name, [{ message: "holds no messages" }]);
  for (const note of result.notes) onNote?.(describeNote(note));
  return result.conversations;
}
