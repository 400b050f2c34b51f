import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { toast } from "sonner";
import { api, call, openApi } from "@/components/data/api";
import { saveFile } from "@/components/data/save-file";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function SampleDownload({ isSignedIn }: { isSignedIn: boolean }): ReactElement {
  const download = useMutation({
    mutationFn: async () => {
      if (!isSignedIn) await call(openApi.sample["sign-in"].$post({ json: { role: "viewer" } }));
      const { text, media_type, file_name } = await call(api.sample.export.$get());
      saveFile(new Blob([text], { type: media_type }), file_name);
    },
    onError: (error) => toast.error(error.message),
  });
  return (
    <Notice tone="warning" title="Your workspace replaces the sample">
      <p>To keep your edits, download them first. You can import the file later.</p>
      <Button
        size="sm"
        icon={Download}
        className="mt-2 mb-1"
        busy={download.isPending}
        onClick={() => download.mutate()}
      >
        Download the sample with my edits
      </Button>
    </Notice>
  );
}
