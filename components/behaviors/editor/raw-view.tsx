import { Braces } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactElement, useState } from "react";
import { usePermission } from "@/components/data/session";
import type { Draft } from "@/components/drafts/use-draft";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { LoadingState } from "@/components/ui/query-state";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Behavior } from "@/lib/domain/behavior";
import type { RawReading } from "./raw-json";

const RawEditor = dynamic(async () => (await import("./raw-editor")).RawEditor, {
  ssr: false,
  loading: LoadingState,
});

function RawDialog({ draft, onClose }: { draft: Draft<Behavior>; onClose: () => void }): ReactElement {
  const canAuthor = usePermission("author");
  const [initial] = useState(() => JSON.stringify(draft.content, null, 2));
  const [reading, setReading] = useState<RawReading>();
  const isEdited = reading !== undefined && reading.text !== initial;

  function apply(): void {
    if (reading?.behavior) draft.update(reading.behavior);
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>{isEdited ? "Discard edits" : "Done"}</Button>
      {canAuthor && (
        <Button variant="primary" disabled={!isEdited || !reading.behavior} onClick={apply}>
          Apply to the form
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      shape="wide"
      title="Raw JSON"
      description="This behavior as a workspace file holds it, checked against the published schema. Ctrl+Space lists fields and values."
      footer={footer}
      // Escape also closes the list of suggestions, and must not take the edits with it.
      isPinned={isEdited}
      onClose={onClose}
    >
      <div className="h-[52vh] rounded-md border border-line-strong p-px">
        <RawEditor id={draft.saved.id} initial={initial} readOnly={!canAuthor} onRead={setReading} />
      </div>
      <div role="status" aria-label="Problems" className="mt-2 h-12 overflow-y-auto text-xs">
        {reading?.behavior && <p className="text-muted">It fits the schema.</p>}
        {reading?.problems.map(({ message, range }) => (
          <p key={JSON.stringify([message, range])} className="text-danger">
            {range && `Line ${range.start.line + 1}: `}
            {message}
          </p>
        ))}
      </div>
    </Dialog>
  );
}

/** The schema and its checker load only once it is opened. */
export function RawView({ draft }: { draft: Draft<Behavior> }): ReactElement {
  const [raw, setRaw] = useQueryValue("raw");
  return (
    <>
      <Button size="sm" variant="ghost" icon={Braces} className="mx-3 my-2" onClick={() => setRaw("json")}>
        Raw JSON
      </Button>
      {raw && <RawDialog draft={draft} onClose={() => setRaw(null)} />}
    </>
  );
}
