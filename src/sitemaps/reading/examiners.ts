import { defaultJobs } from '../../workers/jobs.js';
import { Scheduler } from '../../workers/scheduler.js';
import { type BatchOutcome, Examiner, type ExamineSettings, type Job } from './examiner.js';

/** Enough to keep a process busy while this one examines a batch of its own. */
export const BATCHES_PER_PROCESS = 4;

export type Examiners = Scheduler<Job, BatchOutcome>;

/** Examines batches here and, once started, in child processes. */
export function openExaminers(settings: ExamineSettings, jobs = defaultJobs('read')): Examiners {
  let examiner: Examiner | undefined;
  return new Scheduler({
    script: 'dist/sitemaps/reading/worker.cjs',
    // Not threads, because libxmljs2 can serve only one thread of a process.
    runtime: 'process',
    settings,
    jobs,
    roomEach: BATCHES_PER_PROCESS,
    runHere: async (job: Job) => withOwnStrings(await (examiner ??= new Examiner(settings)).examine(job)),
  });
}

/** The substrings in an outcome would keep the whole text of its batch alive. */
function withOwnStrings(outcome: BatchOutcome): BatchOutcome {
  const { block, dates, mentions, groups, occurrences, once } = outcome;
  if (dates) dates.newestText = structuredClone(dates.newestText);
  for (const words of block ? [block.codes, block.origins] : [])
    words.forEach((word, at) => (words[at] = structuredClone(word)));
  // With thousands of small sitemaps, cloning every outcome took as long as reading them.
  const isEmpty = mentions.length + groups.length + occurrences.length + once.size === 0;
  return isEmpty ? outcome : { ...structuredClone({ ...outcome, block: undefined }), block };
}
