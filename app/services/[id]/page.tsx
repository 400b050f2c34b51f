import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ServiceEditor } from "@/components/services/service-editor";

export const metadata: Metadata = { title: "Service" };

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactElement> {
  const { id } = await params;
  return <ServiceEditor id={decodeURIComponent(id)} />;
}
