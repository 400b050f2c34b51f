// Times how long readImport takes on 1,000 behaviors in each format that can be exported.
// Usage: npm run bench -- import-speed [COUNT]
import { exportWorkspace } from "@/lib/formats/export/export-workspace";
import { exportFormatSchema } from "@/lib/formats/export/formats";
import { readImport } from "@/lib/formats/read-import";
import { copiedExample } from "./support/copied-example";

const RUNS = 3;

const count = Number(process.argv[2] ?? 1000);
const workspace = await copiedExample(count);

for (const format of exportFormatSchema.options) {
  const { file_name, text } = exportWorkspace(workspace, format, { acceptProtectiveLoss: true });
  const bytes = Buffer.from(text);
  const times: number[] = [];
  let read = 0;
  const cpuBefore = process.cpuUsage();
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    read = (await readImport([{ name: file_name, bytes }])).items.behaviors.length;
    times.push(Math.round(performance.now() - start));
  }
  const cpu = Math.round(process.cpuUsage(cpuBefore).user / 1000 / RUNS);
  console.log(
    `${format}: ${read} behaviors, ${(bytes.length / 1e6).toFixed(1)} MB, ${times.join(", ")} ms (${cpu} ms of CPU a run)`,
  );
}
