import type { Metadata } from "next";
import { numberedPage } from "@/app/dynamic-pages";
import { ChangeScreen } from "@/components/shipping/review/change-screen";

export const metadata: Metadata = { title: "Change" };

export default numberedPage(ChangeScreen);
