import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useMemo, useState } from "react";
import { ExpectedField } from "@/components/behaviors/fixes/expected-field";
import { useAddTests, useLabelOptions } from "@/components/behaviors/fixes/tests-data";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FileField } from "@/components/ui/file-field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import { counted, listed } from "@/lib/domain/display";
import { messageOf } from "@/lib/domain/errors";
import { nameKey } from "@/lib/domain/names";
import type { TestContent } from "@/lib/domain/test-set";
import { stemOf } from "@/lib/formats/syntax/text";
import {
  type Columns,
  readPastedTests,
  readTestFile,
  type TestSource,
  testsInTable,
} from "@/lib/quality/test-sets/read-tests";

const LABELS_NAMED = 5;
const COLUMN_NAMES: Record<keyof Columns, string> = {
  text: "Column of messages",
  expected: "Column of what should apply",
};

interface Reading {
  source?: TestSource;
  tests: TestContent[];
  problem?: string;
}

function read(file: TestSource | undefined, typed: string, chosen: Partial<Columns>): Reading {
  let source = file;
  try {
    source ??= typed.trim() ? readPastedTests(typed) : { tests: [] };
    if ("tests" in source) return { tests: source.tests };
    source = { ...source, columns: { ...source.columns, ...chosen } };
    return { source, tests: testsInTable(source.table, source.columns) };
  } catch (error) {
    return { source, tests: [], problem: messageOf(error) };
  }
}

interface AddTestsProps {
  serviceId: string;
  /** The set that is on show, if one is. */
  set: string | undefined;
  onClose: () => void;
}

export function AddTests({ serviceId, set: shown, onClose }: AddTestsProps): ReactElement {
  const [typed, setTyped] = useState("");
  const [named, setName] = useState(shown);
  const [chosen, setChosen] = useState<Partial<Columns>>({});
  const [fallback, setFallback] = useState<string | null>(null);
  const add = useAddTests(serviceId);
  const file = useMutation<TestSource, Error, File>({
    mutationFn: async (picked) => readTestFile(new Uint8Array(await picked.arrayBuffer()), picked.name),
  });
  const {
    source,
    tests,
    problem = file.error?.message,
  } = useMemo(() => read(file.data, typed, chosen), [file.data, typed, chosen]);
  const set = named ?? (file.variables ? stemOf(file.variables.name) : "My tests");
  const known = new Set(
    useLabelOptions(serviceId).flatMap(({ value, label }) => (value ? [nameKey(value), nameKey(label)] : [])),
  );
  const unknown = [
    ...new Set(tests.flatMap(({ expected }) => (expected && !known.has(nameKey(expected)) ? expected : []))),
  ];
  const blank = tests.filter(({ expected }) => expected === "").length;

  function pick(picked: File | undefined): void {
    setChosen({});
    if (picked) file.mutate(picked);
    else file.reset();
  }

  function save(): void {
    add.mutate(
      { set, tests: tests.map((test) => ({ ...test, expected: test.expected ?? fallback })) },
      { onSuccess: onClose },
    );
  }

  return (
    <Dialog
      title="Add tests"
      description="Messages that users send, with the behavior that should apply to each. Everyone with an account can read them. To check a whole conversation, its prompt or its replies, write a scenario."
      onClose={onClose}
      footer={
        <>
          <ButtonLink
            variant="ghost"
            className="mr-auto"
            href={`/scenarios/new?${new URLSearchParams({ service: serviceId })}`}
          >
            Write a scenario
          </ButtonLink>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={add.isPending}
            disabled={tests.length === 0 || Boolean(problem) || set.trim() === ""}
            onClick={save}
          >
            {tests.length > 0 ? `Add ${counted(tests.length, "test")}` : "Add"}
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        {!file.variables && (
          <TextField
            multiline
            label="Messages"
            hint="One on each line, or rows copied from a spreadsheet."
            value={typed}
            onChange={setTyped}
          />
        )}
        <FileField
          label={file.variables ? "File" : "Or a file"}
          hint="CSV, Excel, JSON Lines or a transcript."
          onPick={pick}
        />
        {source && "table" in source && source.table.headers.length > 1 && (
          <div className="grid grid-cols-2 gap-3">
            {(["text", "expected"] as const).map((column) => (
              <Field
                key={column}
                label={COLUMN_NAMES[column]}
                hint={source.table.rows[0]?.cells[source.columns[column]]?.slice(0, 60)}
              >
                {(control) => (
                  <Select
                    {...control}
                    value={String(source.columns[column])}
                    options={[
                      ...(column === "expected" ? [{ value: "-1", label: "None" }] : []),
                      ...source.table.headers.map((label, place) => ({ value: String(place), label })),
                    ]}
                    onChange={(place) => setChosen({ ...chosen, [column]: Number(place) })}
                  />
                )}
              </Field>
            ))}
          </div>
        )}
        {tests.some(({ expected }) => expected === null) && (
          <ExpectedField serviceId={serviceId} value={fallback} onChange={setFallback} />
        )}
        {file.data && "table" in file.data && (
          <p className="wrap-anywhere line-clamp-2 text-muted text-xs">
            Row {file.data.table.headerRow} is read as the header, and is no test:{" "}
            {file.data.table.headers.join(", ")}
          </p>
        )}
        <TextField label="Test set" value={set} onChange={setName} />
        {source &&
          "table" in source &&
          source.notes.map((note) => (
            <Notice key={note} tone="warning">
              {note}
            </Notice>
          ))}
        {blank > 0 && (
          <Notice>Nothing should apply to {counted(blank, "message")} with an empty label.</Notice>
        )}
        {unknown.length > 0 && (
          <Notice tone="warning">
            This service has no behavior named{" "}
            {listed(unknown.slice(0, LABELS_NAMED).map((label) => `“${label}”`))}
            {unknown.length > LABELS_NAMED && `, or ${unknown.length - LABELS_NAMED} more`}. Those tests are
            wrong until you make it or relabel them.
          </Notice>
        )}
        {problem && (
          <Notice tone="danger" className="whitespace-pre-wrap">
            {problem}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
