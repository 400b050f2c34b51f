import { ChevronDown } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { FieldNotes } from "@/components/behaviors/findings/field-notes";
import { ModelOpinion } from "@/components/behaviors/findings/model-opinion";
import { useDraftFindings } from "@/components/behaviors/findings/use-draft-findings";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Menu } from "@/components/ui/menu";
import { LoadingState } from "@/components/ui/query-state";
import { inUse } from "@/lib/domain/snapshot";
import { SCAFFOLDS, withScaffold } from "@/lib/domain/templates/scaffolds";
import { templateFields } from "@/lib/quality/checks/template-fields";
import { MainSection } from "./main-section";

const InstructionEditor = dynamic(async () => (await import("./instruction-editor")).InstructionEditor, {
  ssr: false,
  loading: LoadingState,
});

const LONGEST_WAIT_MS = 1_000;

let wasEditorShown = false;

/** Monaco's first load holds the page still for up to a second, so the first findings are shown before it. */
function useShowsEditor(props: EditorProps): boolean {
  const { query, progress } = useDraftFindings(props);
  const waitMs = query.isLoading && !progress ? LONGEST_WAIT_MS : 0;
  const [isShown, setIsShown] = useState(wasEditorShown);
  useEffect(() => {
    const timer = setTimeout(() => {
      wasEditorShown = true;
      setIsShown(true);
    }, waitMs);
    return () => clearTimeout(timer);
  }, [waitMs]);
  return isShown;
}

export function InstructionSection({ draft, workspace }: EditorProps): ReactElement {
  const showsEditor = useShowsEditor({ draft, workspace });
  const { personas } = workspace;
  const { action } = draft.content;
  const error = draft.errorAt("action.instruction");
  const fields = useMemo(() => templateFields(inUse(personas).map(({ content }) => content)), [personas]);
  const write = (instruction: string): void => draft.update({ action: { ...action, instruction } });
  const scaffolds = SCAFFOLDS.map((scaffold) => ({
    label: `${scaffold.name}, ${scaffold.use}`,
    onSelect: () => write(withScaffold(action.instruction, scaffold)),
  }));

  return (
    <MainSection
      title="Instruction"
      description="What the agent is told. Type {{ for a fact about the user."
      className="flex-1 pb-3"
      actions={
        <Menu
          label="Outlines"
          items={scaffolds}
          trigger={
            <Button size="sm" variant="ghost">
              Add an outline <ChevronDown aria-hidden className="size-3.5 text-faint" />
            </Button>
          }
        />
      }
    >
      <div
        className={cn(
          "relative min-h-36 flex-1 rounded-md border outline-accent -outline-offset-1 focus-within:outline-2",
          error ? "border-danger" : "border-line-strong",
        )}
      >
        {showsEditor ? (
          <InstructionEditor value={action.instruction} fields={fields} onChange={write} />
        ) : (
          <LoadingState />
        )}
      </div>
      {error && <p className="text-danger text-xs">{error}</p>}
      <FieldNotes draft={draft} workspace={workspace} fields={["action.instruction"]} />
      <ModelOpinion draft={draft} workspace={workspace} />
    </MainSection>
  );
}
