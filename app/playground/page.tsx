import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Playground } from "@/components/playground/playground";

export const metadata: Metadata = { title: "Playground" };

export default function PlaygroundPage(): ReactElement {
  return <Playground />;
}
