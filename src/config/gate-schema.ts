import { z } from 'zod';

export const gateShape = {
  baseline: z.string().min(1).describe('A file of accepted findings.'),
  updateBaseline: z.boolean().describe("Accept today's findings into the baseline."),
  against: z.string().min(1).describe('The previous sitemaps: any target.'),
  allowDrop: z.array(z.string().min(1)).describe('Globs for the paths whose removal is intended.'),
  maxDrop: z.number().min(0).max(100).describe('The percentage of a site or a section that may go.'),
};
