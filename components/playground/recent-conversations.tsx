import { History } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Pages } from "@/components/data/pages";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Link } from "@/components/ui/link";
import { When } from "@/components/ui/when";
import type { ConversationSummary } from "@/db/conversation-store";
import { counted } from "@/lib/domain/display";
import { useRecentConversations } from "./conversation-data";
import { DeleteConversation } from "./delete-conversation";
import { conversationHref } from "./location";
import { ORIGIN_NAMES } from "./origin-line";

function Row({
  conversation,
  onOpen,
}: {
  conversation: ConversationSummary;
  onOpen?: () => void;
}): ReactElement {
  const { id, title, origin, service_id, persona_id, turn_count, updated_at } = conversation;
  const workspace = useWorkspace().data;
  const facts = [
    origin && ORIGIN_NAMES[origin.kind],
    workspace?.services.find((service) => service.id === service_id)?.content.name,
    workspace?.personas.find((persona) => persona.id === persona_id)?.content.name,
    counted(turn_count, "turn"),
  ];
  return (
    <li className="-mx-2 flex items-center rounded-md pr-1 hover:bg-sunken">
      <Link href={conversationHref(id)} onNavigate={onOpen} className="min-w-0 flex-1 rounded-md px-2 py-1.5">
        <span className="block truncate font-medium">{title || "New conversation"}</span>
        <span className="block truncate text-faint text-xs">
          {facts.filter(Boolean).join(" · ")} · <When at={updated_at} />
        </span>
      </Link>
      <DeleteConversation conversation={conversation} />
    </li>
  );
}

export function RecentConversations({
  pageSize,
  onOpen,
}: {
  pageSize: number;
  onOpen?: () => void;
}): ReactElement {
  const empty = <p className="text-muted">None yet. Each one is saved as you talk.</p>;
  return (
    <Pages query={useRecentConversations(pageSize)} empty={empty} className="mt-2">
      {(conversations) => (
        <ul>
          {conversations.map((conversation) => (
            <Row key={conversation.id} conversation={conversation} onOpen={onOpen} />
          ))}
        </ul>
      )}
    </Pages>
  );
}

export function RecentSheet(): ReactElement {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="ghost" icon={History} onClick={() => setOpen(true)}>
        Recent
      </Button>
      {open && (
        <Dialog
          shape="sheet"
          title="Recent conversations"
          description="Each is saved with its traces."
          onClose={close}
        >
          <RecentConversations pageSize={30} onOpen={close} />
        </Dialog>
      )}
    </>
  );
}
