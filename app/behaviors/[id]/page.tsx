import type { Metadata } from "next";
import { itemPage } from "@/app/dynamic-pages";
import { SavedBehavior } from "@/components/behaviors/editor/saved-behavior";

export const metadata: Metadata = { title: "Edit behavior" };

export default itemPage(SavedBehavior);
