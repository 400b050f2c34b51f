import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Welcome } from "@/components/accounts/welcome";

export const metadata: Metadata = { title: "Welcome" };

export default function Page(): ReactElement {
  return <Welcome />;
}
