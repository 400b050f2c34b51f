import type { Metadata } from "next";
import { itemPage } from "@/app/dynamic-pages";
import { ScenarioEditor } from "@/components/quality/scenarios/scenario-editor";

export const metadata: Metadata = { title: "Scenario" };

export default itemPage(ScenarioEditor);
