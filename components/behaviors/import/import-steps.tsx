import { LoaderCircle, Plus } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Tabs } from "@/components/ui/tabs";
import { isUndecided } from "@/lib/authoring/imports/entry";
import type { ImportPreview, SavedEntry } from "@/lib/authoring/imports/run-import";
import { counted } from "@/lib/domain/display";
import { ColumnMapping } from "./column-mapping";
import { FileButton } from "./file-button";
import { FileList } from "./file-list";
import type { Picked } from "./gather-files";
import { keepChoices, readChoices } from "./kept-import";
import { Preview } from "./preview";
import { PromptLines } from "./prompt-lines";
import { type Importing, type Upload, useImport } from "./use-import";
import { countByKind } from "./wording";

interface Step {
  value: string;
  label: string;
  content: ReactNode;
}

function stepsFor(preview: ImportPreview, importing: Importing): Step[] {
  const sheets = preview.files
    .filter(({ tables }) => tables.length > 0)
    .map((file) => <ColumnMapping key={file.name} file={file} importing={importing} />);
  const prompts = preview.files
    .filter(({ prompt }) => prompt)
    .map((file) => <PromptLines key={file.name} file={file} importing={importing} />);
  return [
    ...(sheets.length > 0 ? [{ value: "columns", label: "Columns", content: sheets }] : []),
    ...(prompts.length > 0 ? [{ value: "lines", label: "Prompt lines", content: prompts }] : []),
    { value: "preview", label: "Preview", content: <Preview preview={preview} importing={importing} /> },
  ];
}

function outcomeOf({ entries, invalid }: ImportPreview): string {
  const undecided = entries.filter(isUndecided).length;
  if (undecided > 0) return `Choose what to do with ${counted(undecided, "changed item")}.`;
  const written = countByKind(entries.filter(({ is_written }) => is_written));
  const left = invalid.length > 0 ? ` Leaves out as invalid: ${countByKind(invalid)}.` : "";
  const weakened = entries.filter(({ choice, weakens }) => choice === "replace" && weakens.length > 0);
  const warning = weakened.length > 0 ? ` Weakens protection in ${countByKind(weakened)}.` : "";
  return (written ? `Saves ${written}.${warning} Nothing goes live.` : "There is nothing to save.") + left;
}

interface ImportStepsProps {
  upload: Upload;
  onAdd: (picked: Picked[]) => void;
  onKeep: (files: File[]) => void;
  onSaved: (saved: SavedEntry[]) => void;
  /** Shown under the header. */
  children: ReactNode;
}

export function ImportSteps({ upload, onAdd, onKeep, onSaved, children }: ImportStepsProps): ReactElement {
  const importing = useImport(upload, onSaved);
  const { preview: query, isCurrent, confirm } = importing;
  const [chosen, setChosen] = useState(() => readChoices().step);
  useEffect(() => keepChoices({ step: chosen }), [chosen]);
  const steps = query.data ? stepsFor(query.data, importing) : [];
  const position = Math.max(
    0,
    steps.findIndex(({ value }) => value === chosen),
  );
  const next = steps[position + 1];

  function action(preview: ImportPreview): ReactElement {
    if (next) {
      return (
        <Button key="next" variant="primary" onClick={() => setChosen(next.value)}>
          Next: {next.label}
        </Button>
      );
    }
    const isReady =
      preview.entries.some(({ is_written }) => is_written) && !preview.entries.some(isUndecided);
    return (
      <Button
        variant="primary"
        disabled={!isCurrent || !isReady}
        busy={confirm.isPending}
        onClick={() => confirm.mutate(preview)}
      >
        Import as drafts
      </Button>
    );
  }

  return (
    <>
      <PageHeader
        parent={{ label: "Library", href: "/behaviors" }}
        title="Import"
        detail={counted(upload.files.length, "file")}
      >
        <Button variant="ghost" disabled={confirm.isPending} onClick={() => onKeep([])}>
          Start over
        </Button>
        <FileButton icon={Plus} disabled={confirm.isPending} onPick={onAdd}>
          Add files
        </FileButton>
      </PageHeader>
      {children}
      <FileList files={upload.files} importing={importing} onKeep={onKeep} />
      <QueryState query={query}>
        {(preview) => (
          <>
            <Tabs
              label="Steps"
              value={steps[position]?.value ?? ""}
              onChange={setChosen}
              tabs={steps}
              className="flex-1"
              listClassName="px-5"
              panelClassName="relative overflow-y-auto"
            />
            {(confirm.error ?? query.error) && (
              <Notice tone="danger" className="shrink-0 rounded-none border-t px-5">
                {(confirm.error ?? query.error)?.message}
              </Notice>
            )}
            <footer className="flex shrink-0 items-center gap-3 border-t px-5 py-2.5">
              <p role="status" className="min-w-0 flex-1 text-muted">
                {outcomeOf(preview)}
              </p>
              {query.isFetching && (
                <LoaderCircle aria-label="Updating" className="size-4 animate-spin text-faint" />
              )}
              {action(preview)}
            </footer>
          </>
        )}
      </QueryState>
    </>
  );
}
