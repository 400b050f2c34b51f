import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Notice } from "@/components/ui/notice";
import { TextField } from "@/components/ui/text-field";
import { labelsOf } from "@/lib/authoring/calibration/cases";
import { counted } from "@/lib/domain/display";
import { invalidFile } from "@/lib/formats/file-problem";
import { readConversations } from "@/lib/formats/read-conversations";
import { checkFileSize } from "@/lib/formats/syntax/text";
import type { CaseSources } from "./case-sources";

async function readCases(file: File): Promise<CaseSources["file"]> {
  checkFileSize(file.size, file.name);
  const cases = readConversations(new Uint8Array(await file.arrayBuffer()), file.name);
  if (labelsOf(cases).length > 0) return { name: file.name, cases };
  const message = 'has no labels. Add a "behavior" column that names what each message should fire.';
  throw invalidFile(file.name, [{ message }]);
}

interface CasesFormProps {
  name: string;
  examples: number;
  sources: CaseSources;
  onChange: (change: Partial<CaseSources>) => void;
}

export function CasesForm({ name, examples, sources, onChange }: CasesFormProps): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const reading = useMutation({ mutationFn: readCases, onSuccess: (file) => onChange({ file }) });
  return (
    <div className="flex flex-col gap-4">
      <div className="grid grid-cols-2 gap-4">
        <TextField
          multiline
          label={`Should fire ${name}`}
          placeholder="One message a line"
          className="h-44"
          value={sources.shouldFire}
          onChange={(shouldFire) => onChange({ shouldFire })}
        />
        <TextField
          multiline
          label="Should fire nothing"
          placeholder="One message a line. Near misses teach the most."
          className="h-44"
          value={sources.shouldFireNothing}
          onChange={(shouldFireNothing) => onChange({ shouldFireNothing })}
        />
      </div>
      <div className="flex items-center gap-3">
        <input
          ref={picker}
          hidden
          type="file"
          aria-label="File of cases"
          accept=".csv,.tsv,.txt,.jsonl,.ndjson"
          onChange={({ target }) => {
            if (target.files?.[0]) reading.mutate(target.files[0]);
            target.value = "";
          }}
        />
        <Button icon={Upload} busy={reading.isPending} onClick={() => picker.current?.click()}>
          Upload cases
        </Button>
        {sources.file ? (
          <p className="flex min-w-0 items-center gap-1">
            <span className="truncate">
              {sources.file.name}: {counted(labelsOf(sources.file.cases).length, "case")}
            </span>
            <Button size="sm" variant="ghost" onClick={() => onChange({ file: null })}>
              Remove the file
            </Button>
          </p>
        ) : (
          <p className="text-muted text-xs">
            A CSV with the columns <code>text</code> and <code>behavior</code>. Leave the behavior empty where
            nothing should fire.
          </p>
        )}
      </div>
      {reading.error && (
        <Notice tone="danger" title="The file could not be read" className="whitespace-pre-line">
          {reading.error.message}
        </Notice>
      )}
      <Checkbox checked={sources.useExamples} onChange={(useExamples) => onChange({ useExamples })}>
        Also use the examples of this service's behaviors ({examples})
      </Checkbox>
    </div>
  );
}
