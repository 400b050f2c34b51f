import type { ReactElement } from "react";
import { counted } from "@/components/trace/wording";
import type { Behavior } from "@/lib/domain/behavior";
import { GUIDELINE_LISTS, type Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import { composePrompt } from "@/lib/engine/application/compose-prompt";
import { Disclosure } from "./disclosure";
import { appliedServices, type EditorProps } from "./editor-props";

function ServiceLoss({ service, behavior }: { service: Service; behavior: Item<Behavior> }): ReactElement {
  const lines = composePrompt({ service, applied: [behavior], userModel: {} })
    .filter(({ kind }) => GUIDELINE_LISTS.some((list) => list === kind))
    .flatMap((section) => section.lines);
  const lost = new Set(lines.filter(({ fate }) => fate === "displaced").map(({ text }) => text));
  const locked = lines.filter((line) => line.locked).length;
  const summary = `loses ${lost.size} of ${counted(lines.length, "guideline")}`;
  return (
    <Disclosure title={service.name} summary={locked > 0 ? `${summary}; ${locked} locked` : summary}>
      <ul className="wrap-anywhere ml-9 list-disc text-muted">
        {Array.from(lost, (text) => (
          <li key={text}>{text}</li>
        ))}
        {lost.size === 0 && <li>Nothing is displaced.</li>}
      </ul>
    </Disclosure>
  );
}

export function OverrideLosses(props: EditorProps): ReactElement {
  const behavior = { ...props.draft.saved, content: props.draft.content };
  const services = appliedServices(props);
  return (
    <div className="flex flex-col gap-1.5 rounded-lg border border-override/40 px-3 py-2 text-xs">
      <h3 className="font-medium text-override">What is lost while it applies</h3>
      {services.map(({ id, content }) => (
        <ServiceLoss key={id} service={content} behavior={behavior} />
      ))}
      {services.length === 0 && (
        <p className="text-muted">Choose a service above to see what it would lose.</p>
      )}
    </div>
  );
}
