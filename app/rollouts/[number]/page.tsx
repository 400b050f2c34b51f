import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import { RolloutsScreen } from "@/components/shipping/rollouts/rollouts-screen";

export const metadata: Metadata = { title: "Rollout" };

export default async function Page({
  params,
}: {
  params: Promise<{ number: string }>;
}): Promise<ReactElement> {
  const { number } = await params;
  if (!/^\d+$/.test(number)) notFound();
  return <RolloutsScreen key={number} number={Number(number)} />;
}
