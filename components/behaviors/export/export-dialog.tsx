import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, Download, ShieldAlert } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { NameList } from "@/components/behaviors/import/name-list";
import { api, call } from "@/components/data/api";
import { saveFile } from "@/components/data/save-file";
import { WORKSPACE_KEY } from "@/components/data/workspace";
import { fieldLabel } from "@/components/drafts/field-wording";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import { EXPORT_FORMATS, type ExportFormat, exportFormatSchema } from "@/lib/formats/export/formats";
import type { Loss } from "@/lib/formats/export/losses";

function LossList({ title, losses }: { title: string; losses: readonly Loss[] }): ReactNode {
  if (losses.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3 className="flex items-center gap-1.5 font-semibold">
        {losses[0]?.protective && <ShieldAlert aria-hidden className="size-4 text-danger" />}
        {title}
      </h3>
      <ul className="divide-y">
        {losses.map(({ kind, field, message, items }) => (
          <li key={`${kind} ${field} ${message}`} className="py-1.5">
            <p className="wrap-anywhere first-letter:uppercase">
              <span className="font-medium">
                {field ? fieldLabel(field.split(".")) : kind.replace("_", " ")}
              </span>
              : {message}
            </p>
            <NameList names={items} />
          </li>
        ))}
      </ul>
    </section>
  );
}

const FORMATS = exportFormatSchema.options.map((value) => ({ value, label: EXPORT_FORMATS[value].label }));
const exportApi = api.exports[":format"];

export function ExportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [format, setFormat] = useState<ExportFormat>("workspace");
  const losses = useQuery<Loss[]>({
    queryKey: [WORKSPACE_KEY, "losses", format],
    queryFn: () => call(exportApi.losses.$get({ param: { format } })),
    gcTime: 0,
  });
  // A yes is to one list of losses, and lapses with it.
  const [accepted, setAccepted] = useState<Loss[]>();
  const isAccepted = accepted !== undefined && accepted === losses.data;
  const needsYes = losses.data?.some(({ protective }) => protective) ?? false;
  const download = useMutation({
    mutationFn: () =>
      call(exportApi.$post({ param: { format }, json: { accept_protective_loss: isAccepted } })),
    onSuccess({ text, media_type, file_name }): void {
      saveFile(new Blob([text], { type: media_type }), file_name);
      toast(`Exported ${file_name}`);
      onClose();
    },
    onError: () => losses.refetch(),
  });

  const footer = (
    <>
      {needsYes && (
        <div className="mr-auto">
          <Checkbox
            checked={isAccepted}
            onChange={(checked) => setAccepted(checked ? losses.data : undefined)}
          >
            Yes, export without these protections
          </Checkbox>
        </div>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        icon={Download}
        disabled={!losses.data || (needsYes && !isAccepted)}
        busy={download.isPending}
        onClick={() => download.mutate()}
      >
        Export
      </Button>
    </>
  );
  return (
    <Dialog
      title="Export drafts"
      description="The latest saved version of everything, approved or not. This is not a release, and may differ from what is live."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <Field label="Format">
          {(control) => <Select {...control} options={FORMATS} value={format} onChange={setFormat} />}
        </Field>
        {download.error && <Notice tone="danger">{download.error.message}</Notice>}
        <QueryState query={losses}>
          {(all) =>
            all.length === 0 ? (
              <Notice tone="merge" icon={CircleCheck} title="No content is lost">
                History, approvals and accounts stay in the studio.
              </Notice>
            ) : (
              <>
                <LossList
                  title="Protections that are lost"
                  losses={all.filter(({ protective }) => protective)}
                />
                <LossList title="Other losses" losses={all.filter(({ protective }) => !protective)} />
              </>
            )
          }
        </QueryState>
      </div>
    </Dialog>
  );
}
