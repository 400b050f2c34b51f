import { Download, Upload } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { ExportDialog } from "@/components/behaviors/export/export-dialog";
import { INCOMPLETE_HREF } from "@/components/data/library-url";
import { usePermission } from "@/components/data/session";
import { Button, ButtonLink } from "@/components/ui/button";
import type { Workspace } from "@/lib/domain/snapshot";
import { isIncomplete } from "@/lib/quality/checks/incomplete";

export function LibraryActions({
  workspace: { behaviors, services },
}: {
  workspace: Workspace;
}): ReactElement {
  const canAuthor = usePermission("author");
  const [isExporting, setIsExporting] = useState(false);
  const incomplete = useMemo(() => behaviors.filter(isIncomplete), [behaviors]);
  return (
    <>
      {canAuthor && incomplete.length > 0 && (
        <ButtonLink href={INCOMPLETE_HREF} variant="ghost" className="px-1 text-warning">
          {incomplete.length.toLocaleString("en")} incomplete
        </ButtonLink>
      )}
      {canAuthor && (
        <ButtonLink href="/import" icon={Upload}>
          Import
        </ButtonLink>
      )}
      <Button
        icon={Download}
        disabled={behaviors.length + services.length === 0}
        onClick={() => setIsExporting(true)}
      >
        Export
      </Button>
      {isExporting && <ExportDialog onClose={() => setIsExporting(false)} />}
    </>
  );
}
