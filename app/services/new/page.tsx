import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ServiceEditor } from "@/components/services/service-editor";

export const metadata: Metadata = { title: "New service" };

export default function Page(): ReactElement {
  return <ServiceEditor />;
}
