import { isStudioError } from "@/lib/domain/errors";
import type { Item } from "@/lib/domain/snapshot";
import { invalidFile } from "./file-problem";
import type { Report } from "./report";
import { type Bundle, verifyBundle } from "./signed-bundle";
import { type Document, fileOf, withValue } from "./syntax/document";
import { readWorkspaceFile } from "./workspace/workspace-file";

function verified(document: Document): Bundle {
  const file = fileOf(document);
  try {
    return verifyBundle(document.value, file);
  } catch (error) {
    if (!isStudioError(error)) throw error;
    throw invalidFile(file, [{ message: error.message.slice(`${file}: `.length) }]);
  }
}

function entry({ id, content }: Item<object>): object {
  return { id, ...content };
}

/** Reads a bundle as the workspace of its one service. It gives drafts, which in a rollout go by the newer side. */
export function readBundle(document: Document, report: Report): void {
  const { rollout, ...older } = verified(document);
  const { release, service, behaviors, pair_rules } = rollout?.newer ?? older;
  if (rollout) {
    const message = `holds a rollout. Release ${release.number} is read, and the older release ${older.release.number} is left out.`;
    report.on(fileOf(document)).dropped("", message);
  }
  const workspace = {
    services: [entry(service)],
    behaviors: behaviors.map((behavior) => ({ ...entry(behavior), applied_to_services: [service.id] })),
    pair_rules: pair_rules.map(entry),
  };
  readWorkspaceFile(withValue(document, workspace), report);
}
