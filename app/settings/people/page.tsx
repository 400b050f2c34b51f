import type { Metadata } from "next";
import type { ReactElement } from "react";
import { PeopleScreen } from "@/components/accounts/people-screen";

export const metadata: Metadata = { title: "People" };

export default function Page(): ReactElement {
  return <PeopleScreen />;
}
