import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { LiveService, LiveTurn } from "@/lib/runtime/host";

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

export interface Gauges {
  services: () => readonly LiveService[];
  activeTurns: () => number;
}

/** A replica's Prometheus metrics. Labels come from the release or from fixed lists, never from a request. */
export class Metrics {
  readonly registry = new Registry();
  private readonly turns = this.counter("turns", "User turns", ["service", "mode", "selector", "shadow"]);
  private readonly fired = this.counter("behaviors", "Behaviors that applied", [
    "service",
    "behavior",
    "shadow",
  ]);
  private readonly degraded = this.counter("degraded_turns", "Selector failures", ["service", "cause"]);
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

  constructor({ services, activeTurns }: Gauges) {
    const registers = [this.registry];
    collectDefaultMetrics({ register: this.registry });
    new Gauge({
      name: "studio_release",
      help: "The number of the release that each service runs",
      labelNames: ["service"],
      registers,
      collect(): void {
        this.reset();
        for (const { service, release } of services())
          this.set({ service: service.content.name }, release.number);
      },
    });
    new Gauge({
      name: "studio_active_turns",
      help: "Turns being decided now",
      registers,
      collect(): void {
        this.set(activeTurns());
      },
    });
  }

  count({ trace, shadow: isShadow }: LiveTurn): void {
    const { candidates, selection, application, reply } = trace;
    const service = trace.service.name;
    const shadow = String(isShadow);
    this.turns.inc({ service, shadow, mode: selection.mode ?? "NONE", selector: selection.selector });
    for (const { name } of selection.selected) this.fired.inc({ service, shadow, behavior: name });
    if (selection.degraded) this.degraded.inc({ service, cause: selection.degraded.cause });
    if (trace.rebuilt) this.rebuilt.inc({ service });
    if (reply?.failure) this.replyFailures.inc({ service, cause: reply.failure.cause });
    for (const { delivered } of application.escalations) {
      if (delivered !== undefined) this.escalations.inc({ service, delivered: String(delivered) });
    }
    for (const [stage, part] of Object.entries({ candidates, selection, application, reply })) {
      if (part) this.stages.observe({ service, stage }, part.ms / 1000);
    }
  }

  private counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `studio_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
