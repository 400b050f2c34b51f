import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ServiceList } from "@/components/services/service-list";

export const metadata: Metadata = { title: "Services" };

export default function Page(): ReactElement {
  return <ServiceList />;
}
