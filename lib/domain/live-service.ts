import type { PinnedModels } from "./release";
import type { Placement, Split } from "./rollout";
import type { Service } from "./service";
import type { Item, Snapshot } from "./snapshot";

export interface ReleaseRef {
  number: number;
  hash: string;
}

/** One service as a release has it. A request holds on to it, so a swap never changes a turn that has begun. */
export interface LiveService {
  release: ReleaseRef;
  models: PinnedModels;
  snapshot: Snapshot;
  service: Item<Service>;
  /** If it came in a bundle, the first key of the studio that signed it, which stands for that studio. */
  signer?: string;
  /** While one is open, the other fields are its older side. `sideFor` chooses between them. */
  rollout?: { split: Split; newer: LiveService };
  /** Set by `sideFor`, if the rollout counts this request. */
  placement?: Placement;
}
