import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";

interface ServiceSelectProps {
  label?: string;
  className?: string;
  services: readonly { id: string; content: { name: string } }[];
  value: string;
  onChange: (id: string) => void;
}

/** Picks the service that a screen shows. With one service there is nothing to pick. */
export function ServiceSelect({ label = "Service", services, ...select }: ServiceSelectProps): ReactNode {
  if (services.length < 2) return null;
  const options = services.map(({ id, content }) => ({ value: id, label: content.name }));
  return <Select aria-label={label} className="w-40" options={options} {...select} />;
}
