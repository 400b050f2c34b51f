import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, call } from "@/components/data/api";
import { STATUS_KEY } from "@/components/data/status";
import { newId, WORKSPACE_KEY } from "@/components/data/workspace";
import { useSettled } from "@/components/drafts/use-settled";
import type { ImportPreview, SavedEntry } from "@/lib/authoring/imports/run-import";
import type { ImportSettings } from "@/lib/authoring/imports/settings";
import type { FileOptions } from "@/lib/formats/import-options";
import { type KeptChoices, keepChoices, readChoices } from "./kept-import";

const TYPING_PAUSE_MS = 250;

export interface Upload {
  /** Stands for the files in a query's key. */
  id: string;
  files: File[];
}

export function uploadOf(files: File[]): Upload | undefined {
  return files.length > 0 ? { id: newId(), files } : undefined;
}

export interface Importing {
  settings: ImportSettings;
  change(change: Partial<ImportSettings>): void;
  optionsOf(file: string): FileOptions;
  changeFile(file: string, change: FileOptions): void;
  preview: UseQueryResult<ImportPreview>;
  /** The preview on show is that of the present files and settings. */
  isCurrent: boolean;
  confirm: UseMutationResult<SavedEntry[], Error, ImportPreview>;
}

export function useImport({ id, files }: Upload, onSaved: (saved: SavedEntry[]) => void): Importing {
  const client = useQueryClient();
  const [{ settings, chosen_on }, setChosen] =
    useState<Pick<KeptChoices, "settings" | "chosen_on">>(readChoices);
  useEffect(() => keepChoices({ settings, chosen_on }), [settings, chosen_on]);
  const settled = useSettled(settings, TYPING_PAUSE_MS);

  const form = { files, settings: JSON.stringify(settled) };
  const preview = useQuery<ImportPreview>({
    queryKey: ["import-preview", id, form.settings],
    queryFn: ({ signal }) => call<ImportPreview>(api.imports.preview.$post({ form }, { init: { signal } })),
    placeholderData: keepPreviousData,
    // What the author has read must not change under them.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });

  const versions = Object.fromEntries(preview.data?.entries.map(({ key, version }) => [key, version]) ?? []);

  function change(changed: Partial<ImportSettings>): void {
    setChosen((before) => ({
      settings: { ...before.settings, ...changed },
      chosen_on: changed.choices ? versions : before.chosen_on,
    }));
  }

  // A choice was made on one version of an item, and does not carry over to another.
  const choices = Object.entries(settings.choices);
  const stillValid = choices.filter(([key]) => versions[key] === chosen_on[key]);
  if (preview.data && stillValid.length < choices.length) change({ choices: Object.fromEntries(stillValid) });

  const confirm = useMutation({
    mutationFn: ({ revision }: ImportPreview) =>
      call(api.imports.confirmation.$post({ form: { ...form, revision: String(revision) } })),
    async onSuccess(saved): Promise<void> {
      void client.invalidateQueries({ queryKey: [STATUS_KEY] });
      await client.invalidateQueries({ queryKey: [WORKSPACE_KEY], exact: true });
      onSaved(saved);
    },
    onError: () => preview.refetch(),
  });

  const byFile = new Map(Object.entries(settings.options.files ?? {}));
  const optionsOf = (file: string): FileOptions => byFile.get(file) ?? {};
  return {
    settings,
    change,
    optionsOf,
    changeFile: (file, changed) =>
      change({
        options: { files: { ...settings.options.files, [file]: { ...optionsOf(file), ...changed } } },
      }),
    preview,
    isCurrent: settled === settings && preview.isSuccess && !preview.isFetching && !preview.isPlaceholderData,
    confirm,
  };
}
