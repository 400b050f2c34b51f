import { messageOf } from "@/lib/domain/errors";
import type { Peers } from "./admission";
import type { Host } from "./host";
import { type Log, logTurn, logUndelivered } from "./telemetry/log";
import { Metrics } from "./telemetry/metrics";
import { createTraffic, type Traffic } from "./traffic";

export interface ObservedTraffic extends Traffic {
  metrics: Metrics;
}

interface Options {
  maxTurns?: number;
  peers?: Peers;
  waitingEscalations?: () => Promise<number>;
  isRedisUp?: () => boolean;
}

/** The same logs and metrics, whether the host is the studio or a replica. */
export function observedTraffic(host: Host, log: Log, options: Options = {}): ObservedTraffic {
  const metrics: Metrics = new Metrics({
    services: () => host.services().catch(() => []),
    embedderProblem: (live) => host.embedderProblem(live),
    activeTurns: () => traffic.turns.active,
    waitingEscalations: options.waitingEscalations,
    isRedisUp: options.isRedisUp,
  });
  const onError = (error: unknown): void => log.error({ event: "turn_failed" }, messageOf(error));
  const observed: Host = {
    ...host,
    async deliver(raised, live): Promise<boolean> {
      const isDelivered = await host.deliver(raised, live).catch((error: unknown) => {
        onError(error);
        return false;
      });
      metrics.countEscalation(raised, isDelivered);
      if (!isDelivered) logUndelivered(log, raised);
      return isDelivered;
    },
    record(turn): void {
      logTurn(log, turn);
      metrics.count(turn);
      host.record(turn);
    },
  };
  const traffic = createTraffic(observed, onError, options.maxTurns, options.peers);
  return { ...traffic, metrics };
}
