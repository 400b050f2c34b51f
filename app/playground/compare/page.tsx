import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Comparison } from "@/components/playground/comparison";

export const metadata: Metadata = { title: "Comparison" };

export default function ComparisonPage(): ReactElement {
  return <Comparison />;
}
