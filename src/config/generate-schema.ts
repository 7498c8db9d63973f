import { z } from 'zod';
import type { CatalogOptions } from '../model/generate-options.js';

/** The keys that `generate` adds to the config. */
export type GenerateConfig = CatalogOptions;

export const generateShape = {
  catalog: z.string().min(1).describe('A record file that says what is published, archived or deleted.'),
};
