import type { ReactElement } from "react";
import { ShownOnce } from "@/components/accounts/shown-once";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

export function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): ReactElement {
  return (
    <Dialog
      title="The webhook's secret"
      description="Give it to whoever runs the receiver. Any Standard Webhooks library uses it to check that a message came from this studio."
      footer={<Button onClick={onClose}>Done</Button>}
      onClose={onClose}
    >
      <ShownOnce label="Signing secret" secret={secret} />
    </Dialog>
  );
}
