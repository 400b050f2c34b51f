import { z } from "zod";

/** A page of this studio. Browsers read `//host` and `/\host` as another site, and skip tabs and line breaks. */
export const localPathSchema = z
  .string()
  .max(2000)
  .regex(/^\/(?![/\\])[^\s]*$/, "must be a path in this studio");
