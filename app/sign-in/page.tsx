import type { Metadata } from "next";
import type { ReactElement } from "react";
import { SignIn } from "@/components/accounts/sign-in";

export const metadata: Metadata = { title: "Sign in" };

export default function Page(): ReactElement {
  return <SignIn />;
}
