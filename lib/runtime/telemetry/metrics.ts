import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { LiveService } from "@/lib/domain/live-service";
import { unsureIn } from "@/lib/domain/trace";
import type { LiveEscalation, LiveTurn } from "@/lib/runtime/host";

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

export interface Gauges {
  services: () => Promise<readonly LiveService[]>;
  embedderProblem: (live: LiveService) => Promise<string | undefined>;
  activeTurns: () => number;
  /** Only a replica holds any. */
  waitingEscalations: (() => Promise<number>) | undefined;
  /** Only for a replica that has one. */
  isRedisUp: (() => boolean) | undefined;
}

let processRegistry: Registry | undefined;

/** Its monitors never stop, so a process has one set. */
function processMetrics(): Promise<string> {
  if (!processRegistry) {
    processRegistry = new Registry();
    collectDefaultMetrics({ register: processRegistry });
  }
  return processRegistry.metrics();
}

/** Prometheus metrics. Labels come from the release or from fixed lists, never from a request. */
export class Metrics {
  private readonly registry = new Registry();
  readonly contentType = this.registry.contentType;
  private readonly turns = this.counter("turns", "User turns", ["service", "mode", "selector", "shadow"]);
  private readonly fired = this.counter("behaviors", "Behaviors that applied", [
    "service",
    "behavior",
    "shadow",
  ]);
  private readonly unsure = this.counter("unsure_behaviors", "Behaviors that were left unsure", [
    "service",
    "behavior",
    "shadow",
  ]);
  private readonly degraded = this.counter("degraded_turns", "Turns without their selector or embedder", [
    "service",
    "cause",
  ]);
  private readonly rebuilt = this.counter("rebuilt_turns", "Turns that came without continuity", ["service"]);
  private readonly escalations = this.counter("escalations", "Escalations tried", ["service", "delivered"]);
  private readonly replyFailures = this.counter("reply_failures", "Upstream failures", ["service", "cause"]);
  readonly responses = this.counter("responses", "Answers to callers", ["status"]);
  readonly polls = this.counter("polls", "Polls of the studio", ["outcome"]);
  private readonly stages = new Histogram({
    name: "studio_stage_seconds",
    help: "Time in each stage of a turn",
    labelNames: ["service", "stage"],
    buckets: SECONDS,
    registers: [this.registry],
  });

  private readonly release = this.gauge("release", "The number of the release that runs", ["service"]);
  private readonly embedderUp = this.gauge("embedder_up", "0 while turns lack their embedder", ["service"]);
  private readonly activeTurns = this.gauge("active_turns", "Turns being decided now");
  private readonly waiting = this.gauge("waiting_escalations", "Escalations that a replica has yet to send");

  private readonly redisUp: Gauge | undefined;

  constructor(private readonly gauges: Gauges) {
    this.redisUp = gauges.isRedisUp && this.gauge("redis_up", "0 while this replica works without Redis");
  }

  /** Counters that alerts watch are shown from 0, since Prometheus sees no rise in a series' first value. */
  async text(): Promise<string> {
    const { services, embedderProblem, activeTurns, waitingEscalations, isRedisUp } = this.gauges;
    const states = await Promise.all(
      (await services()).map(async (live) => ({ live, problem: await embedderProblem(live) })),
    );
    this.waiting.set((await waitingEscalations?.()) ?? 0);
    this.activeTurns.set(activeTurns());
    this.redisUp?.set(Number(isRedisUp?.()));
    this.release.reset();
    this.embedderUp.reset();
    for (const { live, problem } of states) {
      const service = live.service.content.name;
      this.release.set({ service }, live.release.number);
      this.embedderUp.set({ service }, problem ? 0 : 1);
      for (const delivered of ["true", "false"]) this.escalations.inc({ service, delivered }, 0);
    }
    return `${await this.registry.metrics()}\n${await processMetrics()}`;
  }

  count({ trace, shadow: isShadow }: LiveTurn): void {
    const { candidates, selection, application, reply } = trace;
    const service = trace.service.name;
    const shadow = String(isShadow);
    this.turns.inc({ service, shadow, mode: selection.mode ?? "NONE", selector: selection.selector });
    for (const { name } of selection.selected) this.fired.inc({ service, shadow, behavior: name });
    for (const { name } of unsureIn(selection)) this.unsure.inc({ service, shadow, behavior: name });
    if (selection.degraded) this.degraded.inc({ service, cause: selection.degraded.cause });
    if (trace.rebuilt) this.rebuilt.inc({ service });
    if (reply?.failure) this.replyFailures.inc({ service, cause: reply.failure.cause });
    for (const [stage, part] of Object.entries({ candidates, selection, application, reply })) {
      if (part) this.stages.observe({ service, stage }, part.ms / 1000);
    }
  }

  countEscalation({ service }: LiveEscalation, isDelivered: boolean): void {
    this.escalations.inc({ service: service.name, delivered: String(isDelivered) });
  }

  private gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name: `studio_${name}`, help, labelNames, registers: [this.registry] });
  }

  private counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `studio_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
