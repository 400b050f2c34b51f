import type { Metadata } from "next";
import { numberedPage } from "@/app/dynamic-pages";
import { RunPage } from "@/components/quality/scenarios/run-page";

export const metadata: Metadata = { title: "Run" };

export default numberedPage(RunPage);
