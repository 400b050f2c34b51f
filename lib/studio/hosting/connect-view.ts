import { isDeepStrictEqual } from "node:util";
import { listReleases } from "@/db/release-store";
import { replicasOf, reportOn, type SeenReplica } from "@/lib/runtime/replica-registry";
import type { Studio } from "../studio";
import { signingKey } from "./signing-key";
import { studioHost } from "./studio-host";

const MISSED_POLLS = 3;
const GRACE_MS = 10_000;

export interface ReplicaView extends SeenReplica {
  state: "current" | "behind" | "silent" | "stopped";
  /** The names of the behaviors that a reviewer has withdrawn since its release. */
  withdrawn: string[];
}

export interface ConnectableService {
  id: string;
  name: string;
  shadow: boolean;
  /** The model that writes the gateway's replies on this studio. */
  reply_model: string | null;
  sample_message: string;
}

export interface ConnectView {
  release: number | null;
  signer: string;
  services: ConnectableService[];
  replicas: ReplicaView[];
}

function stateOf(replica: SeenReplica, due: ReturnType<typeof reportOn>): ReplicaView["state"] {
  if (replica.stopping) return "stopped";
  const silence = Date.now() - Date.parse(replica.seen_at);
  if (silence > MISSED_POLLS * replica.poll_seconds * 1000 + GRACE_MS) return "silent";
  const { release, rollout = null } = replica;
  return isDeepStrictEqual(due, { release, rollout }) ? "current" : "behind";
}

export async function connectView(studio: Studio): Promise<ConnectView> {
  const release = await studio.live();
  const seen = [...replicasOf(studio).values()].sort((a, b) => a.name.localeCompare(b.name));
  const services = release ? await studioHost(studio).services() : [];
  const due = reportOn(services);
  const isAnyBehind = seen.some(
    (one) => one.release?.number !== due.release?.number || one.rollout?.newer !== due.rollout?.newer,
  );
  const history = isAnyBehind ? await listReleases(studio.database) : [];
  const withdrawnSince = (running: number): string[] =>
    history
      .filter(({ number }) => number > running && running !== due.release?.number)
      .flatMap(({ exceptions }) =>
        exceptions.flatMap((one) => (one.kind === "withdrawal" ? one.behavior.name : [])),
      );
  return {
    release: release?.number ?? null,
    signer: (await signingKey(studio.database)).signer,
    services: services.map((live) => ({
      id: live.service.id,
      name: live.service.content.name,
      shadow: live.service.content.live.shadow,
      reply_model: studioHost(studio).upstream(live)?.model ?? null,
      sample_message: live.service.content.sample_messages[0] ?? "Hello",
    })),
    replicas: seen.map((replica) => ({
      ...replica,
      state: stateOf(replica, due),
      withdrawn:
        replica.release && !replica.stopping
          ? [...new Set(withdrawnSince(replica.rollout?.newer ?? replica.release.number))]
          : [],
    })),
  };
}
