import { type UseQueryResult, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { errorAt, problemsOf } from "@/components/data/problems";
import type { Settings } from "@/lib/domain/settings";
import type { SettingsView } from "@/lib/studio/settings/settings-view";

const SETTINGS_KEY = "settings";

export function useSettings(): UseQueryResult<SettingsView> {
  return useQuery<SettingsView>({ queryKey: [SETTINGS_KEY], queryFn: () => call(api.settings.$get()) });
}

export interface SettingsForm {
  saved: SettingsView;
  /** The saved values with the edits laid over them. A key is here only once it is typed or removed. */
  values: SettingsView["values"] & Partial<Settings>;
  /** Undefined takes an edit back. */
  edit(change: Partial<Settings>): void;
  isEdited(field: keyof Settings): boolean;
  errorAt(field: keyof Settings): string | undefined;
  isDirty: boolean;
  isSaving: boolean;
  save(extra?: Partial<Settings>): void;
  discard(): void;
}

/** Sends only the fields that differ, so that a change made in another tab is not undone. */
export function useSettingsForm(saved: SettingsView): SettingsForm {
  const client = useQueryClient();
  const [edits, setEdits] = useState<Partial<Settings>>({});
  const savedValues: Record<string, unknown> = saved.values;
  const differing = (change: Partial<Settings>): Partial<Settings> =>
    Object.fromEntries(
      Object.entries(change).filter(([field, value]) => value !== undefined && value !== savedValues[field]),
    );

  const saving = useMutation({
    mutationFn: (json: Partial<Settings>) => call(api.settings.$patch({ json })),
    onSuccess(view): void {
      client.setQueryData([SETTINGS_KEY], view);
      setEdits({});
      toast("Settings saved");
      // Every score on any screen depends on the models.
      void client.invalidateQueries();
    },
    onError(error): void {
      const marked = problemsOf(error).some(({ field }) => field !== "");
      toast.error("Settings were not saved", {
        description: marked ? "Check the marked fields." : error.message,
      });
    },
  });

  return {
    saved,
    values: { ...saved.values, ...edits },
    edit: (change) => setEdits(differing({ ...edits, ...change })),
    isEdited: (field) => field in edits,
    errorAt: (name) =>
      saving.variables?.[name] === edits[name] ? errorAt(problemsOf(saving.error), name) : undefined,
    isDirty: Object.keys(edits).length > 0,
    isSaving: saving.isPending,
    save: (extra) => saving.mutate({ ...edits, ...extra }),
    discard: () => setEdits({}),
  };
}
