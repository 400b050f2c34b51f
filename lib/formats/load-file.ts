import { readFile, stat } from "node:fs/promises";
import { isStudioError, messageOf } from "@/lib/domain/errors";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { Workspace } from "@/lib/domain/snapshot";
import { invalidFile } from "./file-problem";
import { readConversations } from "./read-conversations";
import type { ReadOptions } from "./read-options";
import { readWorkspace } from "./read-workspace";
import { checkFileSize } from "./syntax/text";

const READ_FAILURES: Record<string, string> = {
  ENOENT: "does not exist",
  EISDIR: "is a folder, not a file",
  EACCES: "cannot be read: permission denied",
};

async function loadBytes(path: string): Promise<Uint8Array> {
  try {
    checkFileSize((await stat(path)).size, path);
    return await readFile(path);
  } catch (error) {
    if (isStudioError(error)) throw error;
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    throw invalidFile(path, [{ message: READ_FAILURES[code] ?? `cannot be read: ${messageOf(error)}` }]);
  }
}

export async function loadWorkspaceFile(path: string, options?: ReadOptions): Promise<Workspace> {
  return readWorkspace(await loadBytes(path), path, options);
}

export async function loadConversationsFile(path: string): Promise<LabelledConversation[]> {
  return readConversations(await loadBytes(path), path);
}
