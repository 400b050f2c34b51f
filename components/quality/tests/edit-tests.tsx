import { type ReactElement, useState } from "react";
import { ExpectedField } from "@/components/behaviors/fixes/expected-field";
import { on, testsApi, useTestWrite } from "@/components/behaviors/fixes/tests-data";
import { call } from "@/components/data/api";
import { TextField } from "@/components/drafts/items/text-field";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { counted } from "@/lib/domain/display";
import type { Test } from "@/lib/quality/test-sets/gather";

interface EditTestsProps {
  serviceId: string;
  tests: readonly Test[];
  onClose: () => void;
}

/** The wording and the label of one test, or the label of many. */
export function EditTests({ serviceId, tests, onClose }: EditTestsProps): ReactElement {
  const only = tests.length === 1 ? tests[0] : undefined;
  const [text, setText] = useState(only?.text);
  const [expected, setExpected] = useState(tests[0]?.expected ?? null);
  const json = { ids: tests.map(({ id }) => id), text, expected };
  const save = useTestWrite(() => call(testsApi.edit.$post({ ...on(serviceId), json })));
  return (
    <Dialog
      title={only ? "Edit a test" : `Label ${counted(tests.length, "test")}`}
      description="A test never changes what a behavior does."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={save.isPending}
            disabled={text?.trim() === ""}
            onClick={() => save.mutate(undefined, { onSuccess: onClose })}
          >
            Save
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        {only && only.earlier.length > 0 && (
          <p className="wrap-anywhere max-h-48 overflow-y-auto whitespace-pre-wrap rounded-lg bg-sunken p-3 text-muted">
            {only.earlier
              .map(({ role, text: said }) => `${role === "user" ? "User" : "Agent"}: ${said}`)
              .join("\n")}
          </p>
        )}
        {text !== undefined && <TextField multiline label="Message" value={text} onChange={setText} />}
        <ExpectedField serviceId={serviceId} value={expected} onChange={setExpected} />
      </div>
    </Dialog>
  );
}
