import { serveTasks } from '../../workers/handler.js';
import { Examiner, type ExamineSettings, type Job } from './examiner.js';

serveTasks((settings: ExamineSettings) => {
  const examiner = new Examiner(settings);
  return (job: Job) => examiner.examine(job);
});
