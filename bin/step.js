// Uses no package, as the first step to be shown is their installation.
const REPORT_EVERY_MS = 10_000;

/**
 * @typedef {object} Step A slow piece of set-up.
 * @property {string} title
 * @property {() => boolean | Promise<boolean>} isDone
 * @property {() => Promise<void>} run
 * @property {() => string} [progress]
 */

/**
 * Says on standard error that the step has started, how it stands every ten seconds, and what it took.
 * @param {Step} step
 * @returns {Promise<void>}
 */
export async function runStep({ title, run, progress = () => "working" }) {
  const start = Date.now();
  const elapsed = () => `${Math.round((Date.now() - start) / 1000)} s`;
  console.error(`${title}...`);
  const timer = setInterval(() => console.error(`${title} (${elapsed()}): ${progress()}`), REPORT_EVERY_MS);
  try {
    await run();
  } finally {
    clearInterval(timer);
  }
  console.error(`${title}: done in ${elapsed()}`);
}
