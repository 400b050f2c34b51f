import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { handTriggers } from "@/components/behaviors/editor/handed-triggers";
import { api, call } from "@/components/data/api";
import { Button, ButtonLink } from "@/components/ui/button";
import { Paged } from "@/components/ui/fold";
import { Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { RealWordsDialog } from "@/components/ui/real-words";
import type { Scope } from "@/db/daily-counts";
import { isSimulated } from "@/lib/domain/decision";
import { counted } from "@/lib/domain/display";
import type { Unmatched, UnmatchedGroup } from "@/lib/monitoring/insights/unmatched";
import { INSIGHTS_KEY } from "./insights-data";

const GROUPS_SHOWN = 10;
const MESSAGES_SHOWN = 5;
const MOST_TRIGGERS = 20;

function Group({
  group: { turns, messages },
  serviceId,
}: {
  group: UnmatchedGroup;
  serviceId: string;
}): ReactElement {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const triggers = messages.slice(0, MOST_TRIGGERS);
  const [first, ...rest] = messages.slice(0, MESSAGES_SHOWN);
  return (
    <li className="flex break-inside-avoid items-start gap-3 rounded-lg border p-3">
      <span className="w-18 shrink-0 text-muted tabular-nums">{counted(turns, "turn")}</span>
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{first}</p>
        {rest.map((message) => (
          <p key={message} className="truncate text-muted">
            {message}
          </p>
        ))}
        {messages.length > MESSAGES_SHOWN && (
          <p className="text-faint text-xs">and {messages.length - MESSAGES_SHOWN} more</p>
        )}
      </div>
      <Allowed to="author">
        <Button size="sm" icon={Plus} className="print:hidden" onClick={() => setAsking(true)}>
          Create a behavior
        </Button>
      </Allowed>
      {asking && (
        <RealWordsDialog
          title="Create a behavior"
          description="These become its triggers. In the editor, you can reword or remove any before you save."
          into="behavior"
          messages={triggers.map((text) => ({ text }))}
          action="Open in the editor"
          otherwise={
            <ButtonLink href={`/behaviors/new?service=${encodeURIComponent(serviceId)}`}>
              Start without them
            </ButtonLink>
          }
          onCopy={() => router.push(handTriggers(serviceId, triggers))}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}

export function UnmatchedGroups({ scope }: { scope: Scope }): ReactElement {
  const query = useQuery<Unmatched>({
    queryKey: [INSIGHTS_KEY, "unmatched", scope],
    queryFn: () => call(api.insights.unmatched.$get({ query: scope })),
    refetchOnWindowFocus: false,
  });
  const none = isSimulated(scope.traffic)
    ? "Every message matched a behavior."
    : "None. Messages show here only if the service keeps message text.";

  function list({ turns, groups }: Unmatched): ReactElement {
    if (turns === 0) return <p className="text-muted">{none}</p>;
    const alone = turns - groups.reduce((sum, group) => sum + group.turns, 0);
    return (
      <>
        <Paged entries={groups} size={GROUPS_SHOWN} className="self-start">
          {(shown) => (
            <ul aria-label="Groups" className="flex flex-col gap-2 empty:hidden">
              {shown.map((group) => (
                <Group key={group.messages[0]} group={group} serviceId={scope.service_id} />
              ))}
            </ul>
          )}
        </Paged>
        <p className="text-faint text-xs">
          From the latest {counted(turns, "unmatched turn")}, of which {alone} resembled no other.
        </p>
      </>
    );
  }

  return (
    <Section title="Messages that nothing matched" description="Grouped by meaning, the largest group first.">
      <QueryState query={query}>{list}</QueryState>
    </Section>
  );
}
