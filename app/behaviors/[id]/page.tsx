import type { Metadata } from "next";
import { itemPage } from "@/app/dynamic-pages";
import { SavedBehavior } from "@/components/behaviors/editor/editor";

export const metadata: Metadata = { title: "Edit behavior" };

export default itemPage(SavedBehavior);
