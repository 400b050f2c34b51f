import type { Metadata } from "next";
import type { ReactElement } from "react";
import { AcceptInvite } from "@/components/accounts/accept-invite";

export const metadata: Metadata = { title: "Invitation" };

export default function Page(): ReactElement {
  return <AcceptInvite />;
}
