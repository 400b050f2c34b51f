import type { ReactElement } from "react";
import { fieldLines, messageLines, RealWordsDialog } from "@/components/ui/real-words";
import { counted } from "@/lib/domain/display";
import type { NewTest } from "@/lib/domain/test-set";
import { useAddTests } from "./tests-data";

interface KeepRealTestsProps {
  serviceId: string;
  set: string;
  /** Of live or batch turns. */
  tests: readonly NewTest[];
  onKept: () => void;
  onClose: () => void;
}

export function KeepRealTests({ serviceId, set, tests, onKept, onClose }: KeepRealTestsProps): ReactElement {
  const add = useAddTests(serviceId);
  return (
    <RealWordsDialog
      title="Keep real words as tests"
      description={`They go into “${set}”. A test outlasts retention, and goes when you delete it or its live conversation.`}
      into="tests"
      messages={messageLines(tests.flatMap(({ earlier, text }) => [...earlier, { role: "user", text }]))}
      fields={fieldLines(tests.map(({ user_model }) => user_model))}
      action={`Keep ${counted(tests.length, "test")}`}
      busy={add.isPending}
      onCopy={({ fields }) => {
        const ticked = tests.map((test) => (fields ? test : { ...test, user_model: {} }));
        add.mutate({ set, tests: ticked }, { onSuccess: onKept });
      }}
      onClose={onClose}
    />
  );
}
