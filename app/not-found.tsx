import { Compass } from "lucide-react";
import type { ReactElement } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactElement {
  return (
    <EmptyState icon={Compass} title="There is no page here" description="The link may be old or mistyped.">
      <ButtonLink href="/behaviors">Open the library</ButtonLink>
    </EmptyState>
  );
}
