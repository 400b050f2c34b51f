import { FileText } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Paged } from "@/components/ui/fold";
import { optionsOf } from "@/components/ui/options";
import { Select } from "@/components/ui/select";
import { IMPORT_FORMATS, type ImportFormat } from "@/lib/formats/import-result";
import { isArchive, reasonToSkip } from "@/lib/formats/recognise";
import type { Importing } from "./use-import";

interface FileListProps {
  files: File[];
  importing: Importing;
  onKeep: (files: File[]) => void;
}

/** Each file with the format that it was recognised as, which the author can overrule. */
export function FileList({ files, importing, onKeep }: FileListProps): ReactElement {
  const { preview, optionsOf: optionsFor, changeFile } = importing;
  const formats = new Map(preview.data?.files.map(({ name, format }) => [name, format]));

  function recognised(name: string): string {
    const inside = isArchive(name)
      ? preview.data?.files.filter((file) => file.name.startsWith(`${name}/`))
      : [];
    const format = inside?.length ? (inside.find((file) => file.format)?.format ?? null) : formats.get(name);
    if (optionsFor(name).format) return "Recognise the format";
    if (format === undefined) return preview.isFetching ? "Reading…" : "Not read";
    return format ? `Recognised: ${IMPORT_FORMATS[format]}` : "Not recognised";
  }

  function row(file: File): ReactElement {
    const { name } = file;
    const skipped = reasonToSkip(name, files.length > 1);
    return (
      <li key={name} className="flex h-9 items-center gap-2">
        <FileText aria-hidden className="size-4 shrink-0 text-faint" />
        <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
        {skipped ? (
          <span className="text-faint text-xs">Skipped: {skipped}</span>
        ) : (
          <Select<ImportFormat | "">
            aria-label={`Format of ${name}`}
            className="w-80"
            value={optionsFor(name).format ?? ""}
            options={[{ value: "", label: recognised(name) }, ...optionsOf<ImportFormat>(IMPORT_FORMATS)]}
            onChange={(format) => changeFile(name, { format: format || undefined })}
          />
        )}
        <Button
          size="sm"
          variant="ghost"
          aria-label={`Remove ${name}`}
          onClick={() => onKeep(files.filter((other) => other !== file))}
        >
          Remove
        </Button>
      </li>
    );
  }

  return (
    <div className="relative flex max-h-36 shrink-0 flex-col overflow-y-auto border-b bg-canvas px-5 py-1">
      <Paged entries={files} size={50}>
        {(shown) => <ul aria-label="Files">{shown.map(row)}</ul>}
      </Paged>
    </div>
  );
}
