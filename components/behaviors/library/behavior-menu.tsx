import { Archive, ArchiveRestore, Copy, GitCompare, Pause, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { type StatusChange, useStatusChange } from "@/components/drafts/items/use-status-change";
import { useItemState } from "@/components/drafts/submitting/review-data";
import { Menu, type MenuItem } from "@/components/ui/menu";
import type { Behavior } from "@/lib/domain/behavior";
import type { Version } from "@/lib/domain/snapshot";
import { type Status, statusOf } from "./filters";

const CHANGES: Record<Status, StatusChange[]> = {
  active: ["Switch off", "Archive"],
  inactive: ["Switch on", "Archive"],
  archived: ["Restore"],
};

const ICONS = { "Switch on": Play, "Switch off": Pause, Archive, Restore: ArchiveRestore };

export function BehaviorMenu({ behavior }: { behavior: Version<Behavior> }): ReactElement {
  const router = useRouter();
  const changeStatus = useStatusChange("behaviors");
  const { id, content } = behavior;
  const status = statusOf(content);

  const state = useItemState({ kind: "behaviors", id });
  const live = state?.state === "live" ? null : state?.live_version;
  const compare = {
    label: "Compare with live",
    icon: GitCompare,
    onSelect: () =>
      router.push(`/behaviors/${encodeURIComponent(id)}?history=${behavior.version}&against=${live}`),
  };

  const items: MenuItem[] = [
    ...(live ? [compare] : []),
    {
      label: "Duplicate",
      icon: Copy,
      onSelect: () => router.push(`/behaviors/new?from=${encodeURIComponent(id)}`),
    },
    ...CHANGES[status].map((change) => ({
      label: change,
      icon: ICONS[change],
      onSelect: () => changeStatus(behavior, change),
    })),
  ];

  return <Menu label={`More for ${content.name}`} items={items} />;
}
