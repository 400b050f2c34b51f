import type { ReactElement } from "react";
import { ChoiceField } from "@/components/ui/choice-field";
import { optionsOf } from "@/components/ui/options";
import type { Destination } from "@/lib/domain/service";

const NAMES: Record<Destination, string> = { inbox: "The studio's inbox", webhook: "A webhook" };

const HINTS: Record<Destination, string> = {
  inbox: "Someone has to watch the Inbox page.",
  webhook:
    "Once this is saved, an admin picks the webhook in Settings. A renamed target needs picking again.",
};

interface DestinationFieldProps {
  value: Destination | null;
  onChange: (value: Destination | null) => void;
}

export function DestinationField(props: DestinationFieldProps): ReactElement {
  const hint = props.value ? HINTS[props.value] : "Nothing can be published until you choose.";
  return (
    <ChoiceField {...props} label="Destination" none="Not chosen" hint={hint} options={optionsOf(NAMES)} />
  );
}
