import { StudioError } from "@/lib/domain/errors";
import type { WorkspaceWithTests } from "@/lib/domain/test-set";
import { someNames } from "../wording";
import { amigoClassic, amigoFlat } from "./amigo";
import { behaviorsCsv } from "./csv";
import { EXPORT_FORMATS, type ExportFormat } from "./formats";
import { type Loss, Losses } from "./losses";
import { workspaceJson, workspaceYaml } from "./workspace";

export interface ExportedFile {
  file_name: string;
  media_type: string;
  text: string;
}

const WRITERS: Record<ExportFormat, (workspace: WorkspaceWithTests, losses: Losses) => string> = {
  workspace: workspaceJson,
  "workspace-yaml": workspaceYaml,
  amigo: amigoFlat,
  "amigo-classic": amigoClassic,
  csv: behaviorsCsv,
};

function write(workspace: WorkspaceWithTests, format: ExportFormat): ExportedFile & { losses: Loss[] } {
  const { file_name, media_type, is_lossless } = EXPORT_FORMATS[format];
  const losses = new Losses(workspace);
  const text = WRITERS[format](workspace, losses);
  return { file_name, media_type, text, losses: is_lossless ? [] : losses.list };
}

export function describeLoss({ kind, field, message, protective, items }: Loss): string {
  const subject = field || kind.replace("_", " ");
  return `${protective ? "Protective: " : ""}${subject}: ${message}${items.length > 0 ? ` (${someNames(items)})` : ""}`;
}

/** What an export would lose, the protective first, to show before asking for a yes. */
export function listLosses(workspace: WorkspaceWithTests, format: ExportFormat): Loss[] {
  return write(workspace, format).losses;
}

/** Refuses to drop anything protective without `acceptProtectiveLoss`. */
export function exportWorkspace(
  workspace: WorkspaceWithTests,
  format: ExportFormat,
  { acceptProtectiveLoss = false } = {},
): ExportedFile & { losses: Loss[] } {
  const exported = write(workspace, format);
  const protective = exported.losses.filter((loss) => loss.protective);
  if (protective.length === 0 || acceptProtectiveLoss) return exported;
  const lead = `${EXPORT_FORMATS[format].label} cannot hold all that protects users, so this export needs your yes.`;
  throw new StudioError("conflict", [lead, ...protective.map(describeLoss)].join("\n"));
}
