import { z } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { confirmImport, previewImport } from "@/lib/authoring/imports/run-import";
import { importSettingsSchema } from "@/lib/authoring/imports/settings";
import { StudioError } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { spreadsheetTemplate } from "@/lib/formats/export/template";
import type { InputFile } from "@/lib/formats/read-import";
import { createRouter, route } from "../route";

const jsonText = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue({ code: "custom", message: "is not JSON" });
    return z.NEVER;
  }
});

const fileSchema = z.custom<File>((value) => value instanceof Blob, "is not a file");

/** The files are sent with every request, so the server keeps nothing between a preview and its confirmation. */
const uploadSchema = z.object({
  files: z.union([fileSchema, z.array(fileSchema)], "needs at least one file"),
  settings: jsonText.pipe(importSettingsSchema),
});
const confirmationSchema = uploadSchema.extend({ revision: z.string().regex(/^\d+$/).transform(Number) });

async function inputFiles(sent: File | File[]): Promise<InputFile[]> {
  const files = [sent].flat();
  if (new Set(files.map(({ name }) => name)).size < files.length) {
    throw new StudioError(
      "invalid",
      "Two of the files have the same name. Rename one, or import them apart.",
    );
  }
  return Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}

function refuseLargeUpload(): never {
  const message = `An import can hold at most ${LIMITS.fileBytes / 2 ** 20} MB. Import the files in parts.`;
  throw new StudioError("too_large", message);
}

const router = createRouter();
// In place of the app's limit, with room for the settings beside the files.
router.use(bodyLimit({ maxSize: LIMITS.fileBytes + LIMITS.requestBytes, onError: refuseLargeUpload }));

export const importRoutes = router
  // What confirming would do. Nothing is written.
  .post(
    "/preview",
    route("author", { form: uploadSchema }, async ({ studio, form }) => {
      const { files, settings } = form;
      return previewImport(studio, await inputFiles(files), settings);
    }),
  )
  .post(
    "/confirmation",
    route("author", { form: confirmationSchema }, async ({ studio, actor, form }) => {
      const { files, settings, revision } = form;
      return confirmImport(studio, await inputFiles(files), settings, {
        revision,
        author: actor.name,
      });
    }),
  )
  .get(
    "/template",
    route("read", {}, () => spreadsheetTemplate()),
  );
