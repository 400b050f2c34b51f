"use client";

import { Bot, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { newId, useWorkspace } from "@/components/data/workspace";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import type { Workspace } from "@/lib/domain/snapshot";
import { ConversationActions } from "./conversation-actions";
import { useConversation } from "./conversation-data";
import { ConversationView } from "./conversation-view";
import { DeleteConversation } from "./delete-conversation";
import { newConversationHref, type PlaygroundLocation, type Setup, usePlaygroundLocation } from "./location";
import { PasteTranscript } from "./paste-transcript";
import { RecentSheet } from "./recent-conversations";

/** The service and persona that the address asks for, where they exist. */
function requestedSetup(
  workspace: Workspace,
  { serviceId, personaId, runsOn }: PlaygroundLocation,
): Setup | undefined {
  const services = workspace.services.filter(({ content }) => !content.is_archived);
  const service = services.find(({ id }) => id === serviceId) ?? services[0];
  const persona = workspace.personas.find(({ id }) => id === personaId);
  return service && { service_id: service.id, persona_id: persona?.id ?? null, runs_on: runsOn };
}

function NoService(): ReactElement {
  return (
    <EmptyState
      icon={Bot}
      title="There is no agent to talk to yet"
      description="A service holds an agent's identity and base guidelines. Create one, then try its behaviors here."
    >
      <ButtonLink variant="primary" href="/services">
        Go to services
      </ButtonLink>
    </EmptyState>
  );
}

export function Playground(): ReactElement {
  const location = usePlaygroundLocation();
  const { savedId } = location;
  // A conversation has its id before its first turn, so that its view lives on when it is saved.
  const [freshId, setFreshId] = useState(newId);
  if (savedId === freshId) setFreshId(newId());
  const id = savedId ?? freshId;
  const workspaceQuery = useWorkspace();
  const conversationQuery = useConversation(id, savedId !== undefined);
  const conversation = conversationQuery.data;
  // A new address reaches React late, and a message sent meanwhile must go with what was picked.
  const [picked, setPicked] = useState<Setup>();
  const requested = workspaceQuery.data && requestedSetup(workspaceQuery.data, location);
  const arrived = picked && requested && newConversationHref(picked) === newConversationHref(requested);
  if (picked && (arrived || savedId)) setPicked(undefined);
  const setup = conversation ?? picked ?? requested;

  function view(workspace: Workspace): ReactElement {
    if (savedId && !conversation) return <QueryState query={conversationQuery}>{() => null}</QueryState>;
    if (!setup) return <NoService />;
    return (
      <ConversationView
        key={id}
        id={id}
        workspace={workspace}
        setup={setup}
        onPick={setPicked}
        conversation={conversation}
      />
    );
  }

  const newHref = conversation ? newConversationHref(conversation) : "/playground";
  return (
    <>
      <PageHeader
        title={conversation ? conversation.title || "New conversation" : "Playground"}
        explain={conversation ? undefined : ["Service", "Persona", "Draft", "Release"]}
        parent={conversation && { label: "Playground", href: "/playground" }}
      >
        {conversation && <ConversationActions key={`actions ${id}`} conversation={conversation} />}
        {conversation && <DeleteConversation conversation={conversation} />}
        {setup && !savedId && <PasteTranscript setup={setup} />}
        <RecentSheet key={id} />
        {savedId && (
          <ButtonLink icon={Plus} href={newHref}>
            New conversation
          </ButtonLink>
        )}
      </PageHeader>
      <QueryState query={workspaceQuery}>{view}</QueryState>
    </>
  );
}
