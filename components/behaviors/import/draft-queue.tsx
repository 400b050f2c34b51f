import { ChevronLeft, ChevronRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { usePermission } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { useQueryValue } from "@/components/ui/use-query-value";
import { gapsIn, isIncomplete } from "@/lib/quality/checks/incomplete";

export function queueHref(id: string): string {
  return `/behaviors/${encodeURIComponent(id)}?queue=incomplete`;
}

/** Steps through the incomplete behaviors. They are found afresh, so one that is completed leaves the queue. */
export function DraftQueue({ draft, workspace: { behaviors } }: EditorProps): ReactNode {
  const router = useRouter();
  const [queueName, setQueueName] = useQueryValue("queue");
  const canAuthor = usePermission("author");
  const { id } = draft.saved;
  const isOpen = queueName === "incomplete";
  const queue = useMemo(
    () => (isOpen ? behaviors.filter((item) => item.id === id || isIncomplete(item)) : []),
    [isOpen, behaviors, id],
  );
  const position = queue.findIndex((item) => item.id === id);
  if (position < 0) return null;
  const [previous, next] = [queue[position - 1], queue[position + 1]];
  const gaps = gapsIn(draft.content).join(" ");
  const saves = draft.dirty && canAuthor;
  const forward = next ? ["Next", "Save and next"] : ["Finish", "Save and finish"];

  async function go(to: { id: string } | undefined): Promise<void> {
    if (saves && !(await draft.save())) return;
    router.push(to ? queueHref(to.id) : "/behaviors");
  }

  return (
    <nav
      aria-label="Incomplete drafts"
      className="flex shrink-0 items-center gap-2 border-b bg-canvas px-5 py-1.5 text-xs"
    >
      <p className="shrink-0 font-medium tabular-nums">
        Draft {position + 1} of {queue.length.toLocaleString("en")}
      </p>
      <p className={`min-w-0 flex-1 ${gaps ? "text-warning" : "text-merge"}`}>
        {gaps || "Nothing is missing."}
      </p>
      <Button size="sm" icon={ChevronLeft} disabled={!previous || draft.saving} onClick={() => go(previous)}>
        {saves ? "Save and previous" : "Previous"}
      </Button>
      <Button size="sm" disabled={draft.saving} onClick={() => go(next)}>
        {forward[Number(saves)]}
        <ChevronRight aria-hidden className="size-3.5" />
      </Button>
      <Button size="sm" variant="ghost" onClick={() => setQueueName(null)}>
        Leave the queue
      </Button>
    </nav>
  );
}
