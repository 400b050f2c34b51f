// Imported before anything that an old Node could not parse.
const MINIMUM = "20.19.0";

if (process.versions.node.localeCompare(MINIMUM, "en", { numeric: true }) < 0) {
  console.error(`Behavior Studio needs Node.js ${MINIMUM} or newer, and this is ${process.versions.node}.`);
  process.exit(1);
}
