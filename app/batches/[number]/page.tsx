import type { Metadata } from "next";
import { numberedPage } from "@/app/dynamic-pages";
import { BatchPage } from "@/components/monitoring/batches/batch-page";

export const metadata: Metadata = { title: "Batch run" };

export default numberedPage(BatchPage);
