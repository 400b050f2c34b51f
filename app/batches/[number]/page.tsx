import type { Metadata } from "next";
import { numberedPage } from "@/app/numbered-page";
import { BatchPage } from "@/components/monitoring/batches/batch-page";

export const metadata: Metadata = { title: "Batch run" };

export default numberedPage(BatchPage);
