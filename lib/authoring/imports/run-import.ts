import { type ConversationWrite, type ItemWrite, saveImport, workspaceMoved } from "@/db/import-store";
import { listTestSets } from "@/db/test-store";
import { workspaceRevision } from "@/db/version-store";
import { StudioError } from "@/lib/domain/errors";
import type { TestSet } from "@/lib/domain/test-set";
import {
  type FileReading,
  holdsWholeItems,
  type ImportNote,
  type Invalid,
} from "@/lib/formats/import-result";
import { type InputFile, readImport } from "@/lib/formats/read-import";
import { someNames } from "@/lib/formats/wording";
import { obviousService } from "@/lib/formats/workspace/default-services";
import { labelResolver } from "@/lib/quality/test-sets/gather";
import type { Stores, StoresAnd } from "@/lib/workspace/stores";
import { countLines, type LineCount } from "./count-lines";
import { type Entry, isUndecided } from "./entry";
import { planItems } from "./plan-items";
import { planTestSets, withoutDeleted } from "./plan-test-sets";
import { planConversations, planTranscriptScenarios, readTranscripts } from "./plan-transcripts";
import { Planner } from "./planner";
import type { ImportSettings } from "./settings";

export interface PreviewFile extends FileReading {
  /** For a system prompt. */
  line_count: LineCount | null;
}

export interface ImportPreview {
  /** Of the workspace that the files were set against. Confirming needs it. */
  revision: number;
  files: PreviewFile[];
  entries: Entry[];
  invalid: Invalid[];
  notes: ImportNote[];
  /** Whether any behavior would have no service or an unknown one, but for the choice of `behaviors_service`. */
  lacks_service: boolean;
  /** Where such behaviors go unless `behaviors_service` says otherwise. It may be one of this import. */
  obvious_service: { id: string; name: string } | null;
}

export type SavedEntry = Pick<Entry, "kind" | "id" | "name">;

interface Plan {
  preview: ImportPreview;
  items: ItemWrite[];
  conversations: ConversationWrite[];
  test_sets: TestSet[];
}

async function planImport(
  studio: Stores,
  files: readonly InputFile[],
  settings: ImportSettings,
): Promise<Plan> {
  // Read first: a save in between then fails the confirmation, and cannot slip under it.
  const revision = await workspaceRevision(studio.database);
  const [workspace, live] = await Promise.all([studio.workspace(), studio.live()]);
  const result = await readImport(files, settings.options, { known: workspace });
  const services = [...workspace.services, ...result.items.services];
  const serviceIds = new Set(services.map(({ id }) => id));
  for (const id of [settings.behaviors_service, settings.transcripts_service]) {
    if (id && !serviceIds.has(id))
      throw new StudioError("not_found", `There is no service with the id "${id}".`);
  }

  const ownFiles = new Set(result.files.filter(holdsWholeItems).map(({ name }) => name));
  const planner = new Planner(settings.choices, workspace, ownFiles);
  const obvious = obviousService(result, workspace.services);
  const { behaviors_service: service = obvious?.id ?? null } = settings;
  const links = planItems(planner, result, { workspace, live, service });
  const storedSets = result.test_sets.length > 0 ? await listTestSets(studio.database) : [];
  const sets = withoutDeleted(planner, result.test_sets, links, studio.database);
  const test_sets = planTestSets(planner, sets, storedSets, links, labelResolver(workspace));
  const runsOn = settings.transcripts_service ?? services.find(({ content }) => !content.is_archived)?.id;
  const transcripts = readTranscripts(planner, result, runsOn && links.service(runsOn));
  const asScenarios = settings.transcripts_as === "scenarios";
  if (asScenarios) planTranscriptScenarios(planner, transcripts, workspace);
  const conversations = asScenarios ? [] : await planConversations(planner, transcripts, studio.database);
  if (result.notice && result.notice !== workspace.notice) {
    const file = result.files.find(({ format }) => format === "workspace")?.name ?? "";
    planner.report
      .on(file)
      .dropped("notice", `is about the file, and is left out. It says: ${result.notice}`);
  }

  // The readers say that an unknown service's name is kept, which a chosen service makes untrue.
  const isOvertaken = ({ field, effect }: ImportNote): boolean =>
    service !== null && field === "applied_to_services" && effect === "changed";
  const known = new Set([...serviceIds].flatMap((id) => [id, links.service(id)]));
  const isAdrift = (ids: string[]): boolean => ids.length === 0 || ids.some((id) => !known.has(id));
  const preview: ImportPreview = {
    revision,
    files: result.files.map((reading) => ({
      ...reading,
      line_count: reading.prompt && countLines(reading, result.items),
    })),
    entries: planner.entries,
    invalid: [...result.invalid, ...planner.report.invalid],
    notes: [...result.notes.filter((note) => !isOvertaken(note)), ...planner.report.notes],
    obvious_service: obvious ? { id: obvious.id, name: obvious.content.name } : null,
    lacks_service:
      links.usesFallback ||
      planner.entries.some(
        ({ after }) => after && "applied_to_services" in after && isAdrift(after.applied_to_services),
      ),
  };
  return { preview, items: planner.writes, conversations, test_sets };
}

/** Writes nothing. */
export async function previewImport(
  studio: Stores,
  files: readonly InputFile[],
  settings: ImportSettings,
): Promise<ImportPreview> {
  return (await planImport(studio, files, settings)).preview;
}

/** A failure shows in the embedder's status, and whatever needs the vectors asks for them again. */
function embedInBackground({ models }: StoresAnd<"models">, items: readonly ItemWrite[]): void {
  const triggers = items.flatMap(({ content }) =>
    "conversation_triggers" in content ? content.conversation_triggers : [],
  );
  if (triggers.length > 0) models.similarity.bulk.embedPhrases([...new Set(triggers)]).catch(() => undefined);
}

/** Saves as drafts all that the preview at `revision` showed, or nothing. Invalid items stay out. */
export async function confirmImport(
  studio: StoresAnd<"models">,
  files: readonly InputFile[],
  settings: ImportSettings,
  { revision, author }: { revision: number; author: string },
): Promise<SavedEntry[]> {
  const { preview, ...writes } = await planImport(studio, files, settings);
  if (preview.revision !== revision) throw workspaceMoved();
  const undecided = preview.entries.filter(isUndecided).map(({ name }) => name);
  if (undecided.length > 0) {
    const message = `Nothing was imported. Choose whether to keep or replace what is here already: ${someNames(undecided)}.`;
    throw new StudioError("invalid", message);
  }
  await saveImport(studio.database, { revision, author, ...writes });
  embedInBackground(studio, writes.items);
  return preview.entries
    .filter(({ is_written }) => is_written)
    .map(({ kind, id, name, choice, copy_name }) => ({
      kind,
      id,
      name: (choice === "copy" && copy_name) || name,
    }));
}
