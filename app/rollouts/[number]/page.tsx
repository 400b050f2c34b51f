import type { Metadata } from "next";
import { numberedPage } from "@/app/dynamic-pages";
import { RolloutsScreen } from "@/components/shipping/rollouts/rollouts-screen";

export const metadata: Metadata = { title: "Rollout" };

export default numberedPage(RolloutsScreen);
