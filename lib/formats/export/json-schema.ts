import { z } from "zod";
import { guidelineSchema } from "@/lib/domain/service";
import { workspaceFileSchema } from "../workspace/workspace-file";

/** The JSON Schema of a workspace file. `schema/workspace.schema.json` is a copy that a test keeps current. */
export function workspaceJsonSchema(): object {
  const schema = z.toJSONSchema(workspaceFileSchema, {
    io: "input",
    target: "draft-7",
    override({ zodSchema, jsonSchema }): void {
      if (zodSchema !== guidelineSchema) return;
      // A guideline may also be plain text. Keywords for objects say nothing about a string.
      Object.assign(jsonSchema, { type: ["string", "object"], minLength: 1 });
    },
  });
  return { title: "Behavior Studio workspace", ...schema };
}
