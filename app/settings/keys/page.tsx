import type { Metadata } from "next";
import type { ReactElement } from "react";
import { KeysScreen } from "@/components/accounts/keys-screen";

export const metadata: Metadata = { title: "API keys" };

export default function Page(): ReactElement {
  return <KeysScreen />;
}
