import type { Metadata } from "next";
import { itemPage } from "@/app/dynamic-pages";
import { PersonaEditor } from "@/components/services/personas/persona-editor";

export const metadata: Metadata = { title: "Persona" };

export default itemPage(PersonaEditor);
