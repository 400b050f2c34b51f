import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Library } from "@/components/library/library";

export const metadata: Metadata = { title: "Library" };

export default function Page(): ReactElement {
  return <Library />;
}
