import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { maskInputs } from '../model/masked-url.js';
import { EXIT } from '../model/verdict.js';
import { writeError } from '../model/write-error.js';
import { printable } from '../report/terminal.js';

export function printFailure(text: string): void {
  process.stderr.write(`sitemapctl: ${text.split('\n').map(printable).join('\n')}\n`);
}

export function describeFailure(error: unknown): string {
  const message = messageOf(error);
  if (error instanceof UsageError) return message;
  if (process.env.SITEMAPCTL_DEBUG) return (error instanceof Error && error.stack) || message;
  // A system error, such as a file that cannot be opened, explains itself.
  if (error instanceof Error && 'syscall' in error && codeOf(error)) return message;
  return `${message}\nThis looks like a fault in sitemapctl. Run again with SITEMAPCTL_DEBUG=1 for the details.`;
}

/** For what no command can catch. Node would print a stack and exit 1, which CI would take for findings. */
export function catchStrayErrors(): void {
  const exit = (error: unknown): never => {
    printFailure(maskInputs(describeFailure(error), process.argv));
    process.exit(EXIT.incomplete);
  };
  process.on('uncaughtException', exit);
  // Ahead of oclif's listener, which throws.
  process.stdout.prependListener('error', (error) => {
    if (codeOf(error) !== 'EPIPE') exit(writeError('the text', 'standard output', error));
  });
  // There is nowhere left to say it, and the exit code still tells the outcome.
  process.stderr.on('error', () => undefined);
}
