import type { z } from "zod";
import { nameIn, type Report } from "../report";
import { type Document, fileOf, isRecord, without } from "../syntax/document";

const APPROVAL = /^(is_)?(approv|review|publish|releas|verdict|signed_off|sign_off|status$|live$)/i;
const HISTORY = /^(version|hash|author|creator|org_id|_id|(created|updated|exported)_(at|by))$/;

export const APPROVAL_NOTE = "is ignored: all that is imported is a draft.";

export function isApprovalField(name: string): boolean {
  return APPROVAL.test(name);
}

/** No file can vouch for its own approval or history, so such fields are passed over with a note, unless `schema` has them. */
export function withoutRecordKeeping(document: Document, schema: z.ZodObject, report: Report): Document {
  const keys = isRecord(document.value) ? Object.keys(document.value) : [];
  const ignored = keys.filter(
    (key) => !Object.hasOwn(schema.shape, key) && (isApprovalField(key) || HISTORY.test(key)),
  );
  if (ignored.length === 0) return document;
  const notes = report.on(fileOf(document), nameIn(document));
  for (const key of ignored) {
    notes.dropped(
      key,
      isApprovalField(key) ? APPROVAL_NOTE : "is ignored: the studio keeps its own history.",
    );
  }
  return without(document, ignored);
}
