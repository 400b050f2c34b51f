import { ChevronDown } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { FieldNotes } from "@/components/behaviors/findings/field-notes";
import { ModelOpinion } from "@/components/behaviors/findings/model-opinion";
import { useDraftFindings } from "@/components/behaviors/findings/use-draft-findings";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Menu } from "@/components/ui/menu";
import { inUse } from "@/lib/domain/snapshot";
import { SCAFFOLDS, withScaffold } from "@/lib/domain/templates/scaffolds";
import { templateFields } from "@/lib/quality/checks/template-fields";
import { InstructionField } from "./instruction-field";
import { MainSection } from "./main-section";

export function InstructionSection({ draft, workspace }: EditorProps): ReactElement {
  const isChecking = useDraftFindings({ draft, workspace }).query.isLoading;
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
        <InstructionField value={action.instruction} fields={fields} onChange={write} isBusy={isChecking} />
      </div>
      {error && <p className="text-danger text-xs">{error}</p>}
      <FieldNotes draft={draft} workspace={workspace} fields={["action.instruction"]} />
      <ModelOpinion draft={draft} workspace={workspace} />
    </MainSection>
  );
}
