import type { Item } from "@/lib/domain/snapshot";
import type { WorkspaceWithTests } from "@/lib/domain/test-set";
import { FileError, refuseInvalid } from "./file-problem";
import type { ImportResult } from "./import-result";
import { type InputFile, readImport } from "./read-import";
import type { ReadOptions } from "./read-options";
import { describeNote } from "./wording";
import { obviousService, withDefaultServices } from "./workspace/default-services";

function plain<Content>(items: readonly Item<Content>[]): Item<Content>[] {
  return items.map(({ id, version, content }) => ({ id, version, content }));
}

/** All of an import as a workspace, or an error if any of it is invalid. */
export function workspaceOf(result: ImportResult): WorkspaceWithTests {
  refuseInvalid(result.invalid);
  const { notice, items, files, test_sets } = result;
  const hasNothing = Object.values(items).every(({ length }) => length === 0);
  if (hasNothing && !files.some(({ format }) => format === "workspace")) {
    throw new FileError(
      files.map(({ name, format }) => ({
        file: name,
        message:
          format === "transcript"
            ? 'holds messages, not behaviors. A table of behaviors has the columns "behavior" and "trigger".'
            : "holds no behaviors",
      })),
    );
  }
  const home = obviousService(result);
  const behaviors = plain(items.behaviors).map((item) =>
    home && item.content.applied_to_services.length === 0
      ? { ...item, content: { ...item.content, applied_to_services: [home.id] } }
      : item,
  );
  return {
    notice,
    services: plain(items.services),
    personas: plain(items.personas),
    behaviors,
    pair_rules: plain(items.pair_rules),
    scenarios: plain(items.scenarios),
    waivers: plain(items.waivers),
    ...(test_sets.length > 0 && { test_sets: test_sets.map(({ source: _, ...set }) => set) }),
  };
}

/** Reads files in order to run them. The result has at least one service, and all its references are ids. */
export async function readWorkspace(
  files: readonly InputFile[],
  options: ReadOptions = {},
): Promise<WorkspaceWithTests> {
  const result = await readImport(files, {}, { strict: !options.servicesAsWritten });
  const workspace = workspaceOf(result);
  for (const note of result.notes) options.onNote?.(describeNote(note));
  return withDefaultServices(workspace, options);
}
