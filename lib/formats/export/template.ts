import { csvText } from "./csv";
import type { ExportedFile } from "./export-workspace";

/** A spreadsheet to fill in, with the usual columns and two sample rows. */
export function spreadsheetTemplate(): ExportedFile {
  const text = csvText(
    [
      "name",
      "when",
      "triggers",
      "instruction",
      "overrides_instructions",
      "category",
      "priority",
      "domain",
      "services",
      "owner",
    ],
    [
      [
        "late-delivery",
        "The customer's order is late",
        "Where is my parcel?\nIt should have come on Monday\nThe tracking page has not moved",
        "Look up the order, and give the new delivery date.",
        "no",
        "experience",
        "medium",
        "orders",
        "",
        "Support team",
      ],
      [
        "stolen-card",
        "The customer's card has been stolen or misused",
        "My card was stolen\nSomeone else used my card\nI never made this purchase",
        "Tell the customer to call their bank now and block the card.",
        "yes",
        "safety",
        "high",
        "payments",
        "",
        "Fraud team",
      ],
    ],
  );
  return { file_name: "behaviors-template.csv", media_type: "text/csv; charset=utf-8", text };
}
