import type { ReactElement } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { api, call } from "@/components/data/api";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { localTime } from "@/components/ui/format";
import { counted } from "@/lib/domain/display";
import type { Delivery } from "@/lib/domain/webhook";
import { useWebhookAction } from "./webhook-data";

function lookOf({ state, attempts }: Delivery): { tone: Tone; children: string } {
  if (state === "delivered") return { tone: "neutral", children: "Delivered" };
  if (state === "failed") return { tone: "danger", children: "Given up" };
  return attempts > 0 ? { tone: "warning", children: "Retrying" } : { tone: "neutral", children: "Sending" };
}

function Row({ delivery, name }: { delivery: Delivery; name: string }): ReactElement {
  const { id, created_at, problem, attempts, next_attempt_at } = delivery;
  const retry = useWebhookAction(() => call(api.webhooks.deliveries[":id"].retry.$post({ param: { id } })));
  return (
    <li className="flex items-start gap-3 py-1.5">
      <span className="w-20 shrink-0">
        <Badge {...lookOf(delivery)} />
      </span>
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>
          {name} <span className="ml-1 text-faint text-xs">{localTime(created_at)}</span>
        </p>
        {problem && (
          <p className="text-muted text-xs">
            {problem} {counted(attempts, "attempt")}
            {next_attempt_at && `; the next is on ${localTime(next_attempt_at)}`}.
          </p>
        )}
      </div>
      {problem && (
        <Allowed to="configure">
          <Button size="sm" busy={retry.isPending} onClick={() => retry.mutate()}>
            Try now
          </Button>
        </Allowed>
      )}
    </li>
  );
}

interface DeliveryListProps {
  deliveries: readonly Delivery[];
  nameOf: (delivery: Delivery) => string;
}

export function DeliveryList({ deliveries, nameOf }: DeliveryListProps): ReactElement {
  return (
    <ul aria-label="Deliveries" className="divide-y">
      {deliveries.map((delivery) => (
        <Row key={delivery.id} delivery={delivery} name={nameOf(delivery)} />
      ))}
    </ul>
  );
}
