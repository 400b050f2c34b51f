import type { Metadata } from "next";
import { numberedPage } from "@/app/numbered-page";
import { RolloutsScreen } from "@/components/shipping/rollouts/rollouts-screen";

export const metadata: Metadata = { title: "Rollout" };

export default numberedPage(RolloutsScreen);
