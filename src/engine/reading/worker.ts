import { Examiner, type ExamineSettings, type Job, type Outcome } from './examiner.js';

let examiner: Examiner | undefined;

// Ctrl-C reaches the whole process group. The parent decides what becomes of the run.
process.on('SIGINT', () => undefined);
process.on('disconnect', () => process.exit());

/** A pool serves one run, so the settings of its first job hold for all. */
export default function examine({ job, settings }: { job: Job; settings: ExamineSettings }): Promise<Outcome> {
  examiner ??= new Examiner(settings);
  return examiner.examine(job);
}
