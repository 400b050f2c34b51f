import type { Metadata } from "next";
import { numberedPage } from "@/app/dynamic-pages";
import { ReleaseScreen } from "@/components/shipping/releases/release-screen";

export const metadata: Metadata = { title: "Release" };

export default numberedPage(ReleaseScreen);
