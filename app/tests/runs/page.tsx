import type { Metadata } from "next";
import type { ReactElement } from "react";
import { RunsScreen } from "@/components/quality/tests/runs-screen";

export const metadata: Metadata = { title: "Runs" };

export default function Page(): ReactElement {
  return <RunsScreen />;
}
