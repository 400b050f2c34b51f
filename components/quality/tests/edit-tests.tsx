import { type ReactElement, useState } from "react";
import { ExpectedField } from "@/components/behaviors/fixes/expected-field";
import { on, testsApi, useTestWrite } from "@/components/behaviors/fixes/tests-data";
import { call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/text-field";
import { counted } from "@/lib/domain/display";
import type { Test } from "@/lib/quality/test-sets/gather";

interface EditTestsProps {
  serviceId: string;
  tests: readonly Test[];
  onClose: () => void;
}

/** The messages and the label of one test, or the label of many. */
export function EditTests({ serviceId, tests, onClose }: EditTestsProps): ReactElement {
  const only = tests.length === 1 ? tests[0] : undefined;
  const [text, setText] = useState(only?.text);
  const [expected, setExpected] = useState(tests[0]?.expected ?? null);
  const [earlier, setEarlier] = useState(only?.earlier);
  const kept = earlier?.filter((message) => message.text.trim() !== "");
  const json = { ids: tests.map(({ id }) => id), text, earlier: kept, expected };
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
        {earlier?.map(({ role, text: said }, place) => (
          <TextField
            // biome-ignore lint/suspicious/noArrayIndexKey: a message keeps its place while it is edited.
            key={place}
            multiline
            label={`${place + 1}. The ${role === "user" ? "user" : "agent"} said`}
            placeholder="Left empty, it is removed"
            className="min-h-8"
            value={said}
            onChange={(typed) => setEarlier(earlier.with(place, { role, text: typed }))}
          />
        ))}
        {text !== undefined && <TextField multiline label="Message" value={text} onChange={setText} />}
        <ExpectedField serviceId={serviceId} value={expected} onChange={setExpected} />
      </div>
    </Dialog>
  );
}
