import { Bot } from "lucide-react";
import type { ReactElement } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

/** Stands in for a view that needs a service. The description says what the view would show. */
export function NoServices({ description }: { description: string }): ReactElement {
  return (
    <EmptyState icon={Bot} title="No services yet" description={description}>
      <Allowed to="author">
        <ButtonLink href="/services/new" variant="primary">
          Describe a service
        </ButtonLink>
      </Allowed>
    </EmptyState>
  );
}
