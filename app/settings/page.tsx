import type { Metadata } from "next";
import type { ReactElement } from "react";
import { SettingsScreen } from "@/components/settings/settings-screen";

export const metadata: Metadata = { title: "Settings" };

export default function Page(): ReactElement {
  return <SettingsScreen />;
}
