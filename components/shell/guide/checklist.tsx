import { Circle, CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import { DRAFTS_HREF } from "@/components/drafts/submitting/links";
import { useReleases } from "@/components/drafts/submitting/release-data";
import { useRecentConversations } from "@/components/playground/conversation-data";
import { Link } from "@/components/ui/link";
import type { Workspace } from "@/lib/domain/snapshot";

interface Step {
  title: string;
  detail: string;
  href: string;
  isDone: boolean;
}

function useSteps({ services, behaviors, scenarios }: Workspace): Step[] {
  const conversations = useRecentConversations(1).data?.pages[0]?.data ?? [];
  const releases = useReleases().data ?? [];
  return [
    {
      title: "Describe a service",
      detail: "Write its guidelines, or import the system prompt that you have.",
      href: "/services",
      isDone: services.length > 0,
    },
    {
      title: "Write a behavior",
      detail: "Give it a few triggers and an instruction, and move its slider.",
      href: "/behaviors/new",
      isDone: behaviors.length > 0,
    },
    {
      title: "Talk to it",
      detail: "The playground shows why each behavior did or did not apply.",
      href: "/playground",
      isDone: conversations.length > 0,
    },
    {
      title: "Save a scenario",
      detail: "Every safeguard needs one before it can go live.",
      href: "/tests",
      isDone: scenarios.length > 0,
    },
    {
      title: "Publish a release",
      detail: "Submit your drafts. Anything protected waits for a second person.",
      href: DRAFTS_HREF,
      isDone: releases.length > 0,
    },
  ];
}

export function Checklist({ workspace }: { workspace: Workspace }): ReactElement {
  return (
    <ol className="flex flex-col gap-3">
      {useSteps(workspace).map(({ title, detail, href, isDone }) => {
        const Icon = isDone ? CircleCheck : Circle;
        return (
          <li key={title} className="flex gap-2.5">
            <Icon
              role="img"
              aria-label={isDone ? "Done" : "To do"}
              className={`mt-0.5 size-4 shrink-0 ${isDone ? "text-accent" : "text-faint"}`}
            />
            <div>
              <Link href={href} className="font-medium hover:underline">
                {title}
              </Link>
              <p className="text-muted">{detail}</p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
