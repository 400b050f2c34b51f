import type { Metadata } from "next";
import type { ReactElement } from "react";
import { RolloutsScreen } from "@/components/shipping/rollouts/rollouts-screen";

export const metadata: Metadata = { title: "Rollouts" };

export default function Page(): ReactElement {
  return <RolloutsScreen />;
}
