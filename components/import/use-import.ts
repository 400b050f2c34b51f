import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useState } from "react";
import { api, call } from "@/components/data/api";
import { STATUS_KEY } from "@/components/data/status";
import { newId, WORKSPACE_KEY } from "@/components/data/workspace";
import { useSettled } from "@/components/drafts/use-settled";
import type { FileOptions } from "@/lib/formats/import-options";
import type { ImportPreview, SavedEntry } from "@/lib/imports/run-import";
import { type ImportSettings, importSettingsSchema } from "@/lib/imports/settings";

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
  const [settings, setSettings] = useState(() => importSettingsSchema.parse({}));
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

  function change(changed: Partial<ImportSettings>): void {
    setSettings((before) => ({ ...before, ...changed }));
  }

  const confirm = useMutation({
    mutationFn: ({ revision }: ImportPreview) =>
      call(api.imports.confirmation.$post({ form: { ...form, revision: String(revision) } })),
    async onSuccess(saved): Promise<void> {
      void client.invalidateQueries({ queryKey: [STATUS_KEY] });
      await client.invalidateQueries({ queryKey: [WORKSPACE_KEY], exact: true });
      onSaved(saved);
    },
    // A choice was made on one version of an item, and does not carry over to another.
    async onError(_, seen): Promise<void> {
      const { data } = await preview.refetch();
      const chosenOn = new Map(seen.entries.map(({ key, before }) => [key, JSON.stringify(before)]));
      const moved = data?.entries.filter(({ key, before }) => chosenOn.get(key) !== JSON.stringify(before));
      const stale = new Set(moved?.map(({ key }) => key));
      change({
        choices: Object.fromEntries(Object.entries(settings.choices).filter(([key]) => !stale.has(key))),
      });
    },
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
