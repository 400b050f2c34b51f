import type { ReactElement } from "react";
import { StopBadge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { counted } from "@/lib/domain/display";
import { TEMPLATE_GROUPS } from "@/lib/domain/templates";
import type { Starter } from "@/lib/domain/templates/starter";

export interface StartDialogProps {
  onStart: (starter: Starter) => void;
  onClose: () => void;
}

export function TemplatesDialog({ onStart, onClose }: StartDialogProps): ReactElement {
  return (
    <Dialog
      shape="wide"
      title="Start from a template"
      description="They are model-written, and not clinically or legally reviewed. What you have typed is kept."
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        {TEMPLATE_GROUPS.map((group) => (
          <section key={group.title} aria-label={group.title}>
            <h3 className="mb-1.5 font-medium text-faint text-xs">{group.title}</h3>
            <div className="grid grid-cols-3 gap-2">
              {group.templates.map(({ title, why, starter }) => (
                <button
                  key={title}
                  type="button"
                  onClick={() => onStart(starter)}
                  className="flex flex-col items-start gap-1 rounded-lg border p-3 text-left hover:border-line-strong hover:bg-canvas"
                >
                  <span className="font-medium">{title}</span>
                  <span className="mb-1 flex-1 text-muted text-xs">{why}</span>
                  {starter.conversation_triggers && starter.examples && (
                    <span className="text-faint text-xs">
                      {counted(starter.conversation_triggers.length, "trigger")} ·{" "}
                      {counted(starter.examples.length, "test")}
                    </span>
                  )}
                  <StopBadge stop={starter.stop} />
                </button>
              ))}
            </div>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
