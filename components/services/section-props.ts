import type { Draft } from "@/components/drafts/use-draft";
import type { Behavior } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";

export interface SectionProps {
  draft: Draft<Service>;
}

export interface TabProps extends SectionProps {
  /** Those that run on this service. */
  behaviors: readonly Item<Behavior>[];
}
