import { integer, pathsByName, text } from '../kinds.js';
import { defineTable } from '../option.js';

export const SERVE_OPTIONS = defineTable('serve', ['serve'], {
  port: { kind: integer({ min: 0, max: 65_535 }), help: 'The port to listen on; 0 takes a free one.', default: 8080 },
  host: {
    kind: text('<address>'),
    help: 'The address to listen on. Only this machine can reach the default.',
    default: '127.0.0.1',
  },
  instance: { kind: pathsByName('<name>=<dir>', 'live=public'), help: 'Answer ?instance=<name> from this folder.' },
});
