import type { Behavior } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import type { Item, Snapshot, Workspace } from "@/lib/domain/snapshot";
import type { Similarity } from "@/lib/engine";
import type { SimilarityService } from "@/lib/models/start-similarity";

/** Personas and `sent_fields` add to the known user fields, and waivers close advisory findings. */
export type Checked = Snapshot &
  Partial<Pick<Workspace, "personas" | "scenarios" | "waivers">> & { sent_fields?: readonly string[] };

/** What one run of the checks looks at. Inactive and archived items cannot fire, and are left out. */
export class Scope {
  readonly services: readonly Item<Service>[];
  readonly behaviors: readonly Item<Behavior>[];
  /** The behaviors that findings are wanted for. */
  readonly subjects: readonly Item<Behavior>[];
  readonly similarity: Similarity;

  constructor(
    readonly snapshot: Checked,
    readonly embedding: SimilarityService,
    /** One of the snapshot's behaviors, when only its findings are wanted. */
    readonly focus?: Item<Behavior>,
  ) {
    this.similarity = embedding.bulk;
    this.services = snapshot.services.filter(({ content }) => !content.is_archived);
    this.behaviors = snapshot.behaviors.filter(({ content }) => content.is_active && !content.is_archived);
    this.subjects = this.behaviors.filter((item) => this.concerns([item]));
  }

  concerns(behaviors: readonly { id: string }[]): boolean {
    return this.focus === undefined || behaviors.some(({ id }) => id === this.focus?.id);
  }

  servicesOf({ applied_to_services }: Behavior): Item<Service>[] {
    return this.services.filter(({ id }) => applied_to_services.includes(id));
  }

  behaviorsOn({ id }: Item<Service>): Item<Behavior>[] {
    return this.behaviors.filter(({ content }) => content.applied_to_services.includes(id));
  }
}
