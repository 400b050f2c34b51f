import { Download, Trash2, Wrench } from "lucide-react";
import Papa from "papaparse";
import { type ReactElement, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { FixList } from "@/components/behaviors/fixes/fix-list";
import { appliedOf, expectedOf, OutcomeList } from "@/components/behaviors/fixes/outcome-list";
import {
  on,
  testsApi,
  useLabelName,
  useLabelOptions,
  useTestWrite,
} from "@/components/behaviors/fixes/tests-data";
import { call } from "@/components/data/api";
import { saveFile } from "@/components/data/save-file";
import { useAsk } from "@/components/ui/ask";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/select";
import { useQueryValue } from "@/components/ui/use-query-value";
import { counted } from "@/lib/domain/display";
import type { TestReport } from "@/lib/quality/test-sets/report";
import { EditTests } from "./edit-tests";
import type { Row } from "./rows";
import { Score } from "./score";
import { TestPictures } from "./test-pictures";
import { TestTable } from "./test-table";
import { VIEW_NAMES, VIEWS, type View, worstFirst } from "./views";

function download(rows: readonly Row[], nameOf: (label: string | null) => string): void {
  const cells = rows.map((row) => {
    const { text, expected, set } = row.test;
    return [text, expected === "" ? "" : expectedOf(row, nameOf), set, appliedOf(row, nameOf), row.right];
  });
  const csv = Papa.unparse([["text", "behavior", "set", "applies", "right"], ...cells], {
    escapeFormulae: /^[=+\-@\t\r]/,
  });
  saveFile(new Blob([csv], { type: "text/csv" }), "tests.csv");
}

interface TestResultsProps {
  serviceId: string;
  report: TestReport;
  all: readonly Row[];
}

export function TestResults({ serviceId, report, all }: TestResultsProps): ReactElement {
  const [ask, nameOf] = [useAsk(), useLabelName()];
  const [[chosenSet, setSet], [chosenView, setView], [behavior, setBehavior]] = [
    useQueryValue("set"),
    useQueryValue("view"),
    useQueryValue("behavior"),
  ];
  const [chosenOwner, setOwner] = useQueryValue("owner");
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [dialog, setDialog] = useState<{ to: "fix" | "edit"; rows: Row[] }>();
  const close = (): void => setDialog(undefined);
  const behaviors = useLabelOptions(serviceId).filter(({ value }) => value);
  const remove = useTestWrite((ids: string[]) =>
    call(testsApi.delete.$post({ ...on(serviceId), json: { ids } })),
  );

  const sets = [...new Set(all.map(({ test }) => test.set))];
  const owners = [...new Set(all.flatMap((row) => row.owners))].sort();
  const owner = owners.find((name) => name === chosenOwner);
  const set = sets.find((name) => name === chosenSet);
  const view = VIEW_NAMES.find((name) => name === chosenView) ?? "all";
  const show = (name: View): void => setView(name === "all" ? null : name);
  const inScope = all.filter(
    ({ test, applied, owners }) =>
      (!owner || owners.includes(owner)) &&
      (!set || test.set === set) &&
      (!behavior || test.expected === behavior || applied.includes(behavior)),
  );
  const rows = worstFirst(inScope.filter(VIEWS[view].holds));
  const picked = rows.filter(({ test }) => selected.has(test.id));
  const [wrong, editable] = [picked.filter(VIEWS.wrong.holds), picked.filter(({ test }) => !test.source)];

  async function deletePicked(): Promise<void> {
    const question = {
      title: `Delete ${counted(editable.length, "test")}?`,
      description: "This cannot be undone.",
      yes: "Delete",
      no: "Cancel",
    };
    if (await ask(question)) remove.mutate(editable.map(({ test }) => test.id));
  }

  return (
    <>
      <Score report={report} rows={inScope} view={view} onView={show} />
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-5 py-2">
        <Select
          aria-label="Test set"
          className="w-32 xl:w-40"
          value={set ?? ""}
          options={["", ...sets].map((value) => ({ value, label: value || "Every set" }))}
          onChange={(value) => setSet(value || null)}
        />
        <Select
          aria-label="Behavior"
          className="w-36 xl:w-40"
          value={behavior ?? ""}
          options={[{ value: "", label: "Every behavior" }, ...behaviors]}
          onChange={(value) => setBehavior(value || null)}
        />
        {owners.length > 0 && (
          <Select
            aria-label="Owner"
            className="w-32"
            value={owner ?? ""}
            options={["", ...owners].map((value) => ({ value, label: value || "Every owner" }))}
            onChange={(value) => setOwner(value || null)}
          />
        )}
        <Select
          aria-label="Show"
          className="mr-auto w-32 xl:w-44"
          value={view}
          options={VIEW_NAMES.map((value) => ({ value, label: VIEWS[value].label }))}
          onChange={show}
        />
        {wrong.length > 0 && (
          <Button
            size="sm"
            variant="primary"
            icon={Wrench}
            onClick={() => setDialog({ to: "fix", rows: wrong })}
          >
            Fix {wrong.length}
          </Button>
        )}
        {editable.length > 0 && (
          <Allowed to="author">
            <Button size="sm" onClick={() => setDialog({ to: "edit", rows: editable })}>
              Label {editable.length}
            </Button>
            <Button size="sm" variant="danger" icon={Trash2} busy={remove.isPending} onClick={deletePicked}>
              Delete {editable.length}
            </Button>
          </Allowed>
        )}
        <TestPictures serviceId={serviceId} rows={inScope} />
        <Button
          size="sm"
          variant="ghost"
          icon={Download}
          onClick={() =>
            download(
              rows.filter(({ scenario, right }) => !scenario || right !== null),
              nameOf,
            )
          }
        >
          CSV
        </Button>
      </div>
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        {rows.length === 0 ? (
          <p className="p-8 text-center text-muted">No test fits these filters.</p>
        ) : (
          <TestTable
            rows={rows}
            selected={selected}
            onSelect={setSelected}
            onFix={(row) => setDialog({ to: "fix", rows: [row] })}
            onEdit={(row) => setDialog({ to: "edit", rows: [row] })}
          />
        )}
      </div>
      {dialog?.to === "edit" && (
        <EditTests serviceId={serviceId} tests={dialog.rows.map(({ test }) => test)} onClose={close} />
      )}
      {dialog?.to === "fix" && (
        <Dialog
          shape="sheet"
          title={`Fix ${counted(dialog.rows.length, "test")}`}
          description="Each fix has been tried on all of the service's tests."
          footer={<Button onClick={close}>Done</Button>}
          onClose={close}
        >
          <div className="flex flex-col gap-3">
            <OutcomeList label="Tests to fix" outcomes={dialog.rows} />
            <FixList serviceId={serviceId} ids={dialog.rows.map(({ test }) => test.id)} />
          </div>
        </Dialog>
      )}
    </>
  );
}
