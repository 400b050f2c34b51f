import type { Draft } from "@/components/drafts/use-draft";
import type { Service } from "@/lib/domain/service";

export interface SectionProps {
  draft: Draft<Service>;
}
