import type { Metadata } from "next";
import { itemPage } from "@/app/dynamic-pages";
import { ServiceEditor } from "@/components/services/service-editor";

export const metadata: Metadata = { title: "Service" };

export default itemPage(ServiceEditor);
