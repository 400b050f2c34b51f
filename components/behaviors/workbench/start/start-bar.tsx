import { LayoutTemplate, ListChecks } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { Button } from "@/components/ui/button";
import { offerUndo } from "@/components/ui/offer-undo";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Behavior } from "@/lib/domain/behavior";
import { type Starter, withStarter } from "@/lib/domain/templates/starter";
import { QuestionsDialog } from "./questions-dialog";
import { TemplatesDialog } from "./templates-dialog";

/** Offered on a new, blank behavior until it has been used, so that two starts are never mixed. */
export function StartBar({ draft }: EditorProps): ReactElement | null {
  const [way, setWay] = useQueryValue("start");
  const [started, setStarted] = useState(false);
  const isBlank = draft.saved.version === 0 && draft.saved.content.name === "";
  if (!isBlank || (!way && draft.dirty && (started || draft.restored))) return null;

  function start(starter: Starter): void {
    const before: Behavior = draft.content;
    draft.update(withStarter(before, starter));
    setStarted(true);
    setWay(null);
    function undo(): void {
      draft.update(before);
      setStarted(false);
    }
    offerUndo("Filled in. Replace any part in square brackets.", undo);
  }

  return (
    <div className="flex flex-wrap items-center gap-2 border-b bg-canvas px-5 py-2">
      <p className="mr-auto text-muted text-xs">Write it yourself, or start from</p>
      <Button size="sm" icon={LayoutTemplate} onClick={() => setWay("template")}>
        A template
      </Button>
      <Button size="sm" icon={ListChecks} onClick={() => setWay("questions")}>
        Four questions
      </Button>
      {way === "template" && <TemplatesDialog onStart={start} onClose={() => setWay(null)} />}
      {way === "questions" && <QuestionsDialog onStart={start} onClose={() => setWay(null)} />}
    </div>
  );
}
