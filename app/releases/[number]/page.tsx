import type { Metadata } from "next";
import { numberedPage } from "@/app/numbered-page";
import { ReleaseScreen } from "@/components/shipping/releases/release-screen";

export const metadata: Metadata = { title: "Release" };

export default numberedPage(ReleaseScreen);
