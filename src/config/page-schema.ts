import { z } from 'zod';

export const pageShape = {
  timeout: z.number().positive().describe('Seconds for one whole response.'),
};
