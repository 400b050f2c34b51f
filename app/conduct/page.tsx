import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ConductPage } from "@/components/conduct/conduct-page";

export const metadata: Metadata = { title: "Conduct" };

export default function Page(): ReactElement {
  return <ConductPage />;
}
