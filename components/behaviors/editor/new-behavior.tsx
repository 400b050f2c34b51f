"use client";

import { useSearchParams } from "next/navigation";
import { type ReactElement, useState } from "react";
import { newId, useWorkspace } from "@/components/data/workspace";
import { QueryState } from "@/components/ui/query-state";
import type { Behavior } from "@/lib/domain/behavior";
import { blankBehavior, copyOf } from "@/lib/domain/edits";
import { inUse, type Workspace } from "@/lib/domain/snapshot";
import { Editor } from "./editor";
import { handedStart } from "./handed-triggers";
import { MissingBehavior } from "./missing-behavior";

interface Start {
  workspace: Workspace;
  /** The id of a behavior to duplicate. */
  from: string | null;
  serviceId: string | null;
  /** Names triggers that another screen has handed over. */
  handed: string | null;
}

function startingContent({ workspace, from, serviceId, handed }: Start): Behavior | undefined {
  if (from) {
    const original = workspace.behaviors.find(({ id }) => id === from);
    const names = inUse(workspace.behaviors).map(({ content }) => content.name);
    return original && copyOf(original.content, names);
  }
  const services = inUse(workspace.services);
  const service = services.find(({ id }) => id === serviceId) ?? services[0];
  return { ...blankBehavior(service ? [service.id] : []), ...handedStart(handed) };
}

function StartedEditor(start: Start): ReactElement {
  const [id] = useState(newId);
  const [content] = useState(() => startingContent(start));
  if (!content) return <MissingBehavior id={start.from ?? ""} />;
  return <Editor behavior={{ id, version: 0, content }} workspace={start.workspace} />;
}

export function NewBehavior(): ReactElement {
  const params = useSearchParams();
  const from = params.get("from");
  return (
    <QueryState query={useWorkspace()}>
      {(workspace) => (
        <StartedEditor
          key={from}
          workspace={workspace}
          from={from}
          serviceId={params.get("service")}
          handed={params.get("triggers")}
        />
      )}
    </QueryState>
  );
}
