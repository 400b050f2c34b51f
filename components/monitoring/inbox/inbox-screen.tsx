"use client";

import { ChevronLeft } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { PageHeader } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import { useQueryValue } from "@/components/ui/use-query-value";
import { INBOX_FOLDERS, type InboxFolder } from "@/lib/domain/inbox";
import { Alarms } from "./alarms";
import { EntryList } from "./entry-list";
import { EntryView } from "./entry-view";

const LABELS: Record<InboxFolder, string> = {
  waiting: "Waiting",
  sent: "Sent by webhook",
  acknowledged: "Acknowledged",
};

export function InboxScreen(): ReactElement {
  const [folder, setFolder] = useQueryValue("folder");
  const [openId, open] = useQueryValue("escalation");
  return (
    <>
      <PageHeader title="Inbox" explain={["Escalation"]}>
        {openId && (
          <Button icon={ChevronLeft} className="lg:hidden" onClick={() => open(null)}>
            Back to the list
          </Button>
        )}
      </PageHeader>
      <Alarms />
      <div className="flex min-h-0 flex-1">
        <Tabs
          label="Folders"
          className={cn("w-full shrink-0 lg:w-88 lg:border-r", openId && "max-lg:hidden")}
          listClassName="px-5"
          panelClassName="overflow-y-auto"
          value={INBOX_FOLDERS.find((one) => one === folder) ?? "waiting"}
          onChange={setFolder}
          tabs={INBOX_FOLDERS.map((value) => ({
            value,
            label: LABELS[value],
            content: <EntryList folder={value} openId={openId} onOpen={open} />,
          }))}
        />
        <div
          className={cn("relative flex min-w-0 flex-1 flex-col overflow-y-auto", !openId && "max-lg:hidden")}
        >
          {openId ? (
            <EntryView key={openId} id={openId} />
          ) : (
            <p className="m-auto px-6 text-muted">Choose an escalation to read its hand-off summary.</p>
          )}
        </div>
      </div>
    </>
  );
}
