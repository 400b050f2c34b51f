import { z } from "zod";

const JSON_TYPE = "application/json";

export const EXPORT_FORMATS = {
  workspace: {
    label: "Workspace (JSON)",
    file_name: "workspace.json",
    media_type: JSON_TYPE,
    is_lossless: true,
  },
  "workspace-yaml": {
    label: "Workspace (YAML)",
    file_name: "workspace.yaml",
    media_type: "application/yaml",
    is_lossless: true,
  },
  amigo: {
    label: "Amigo flat",
    file_name: "amigo-behaviors.json",
    media_type: JSON_TYPE,
    is_lossless: false,
  },
  "amigo-classic": {
    label: "Amigo classic",
    file_name: "amigo-behavior-sets.json",
    media_type: JSON_TYPE,
    is_lossless: false,
  },
  csv: {
    label: "CSV",
    file_name: "behaviors.csv",
    media_type: "text/csv; charset=utf-8",
    is_lossless: false,
  },
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;
export const exportFormatSchema = z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]);
