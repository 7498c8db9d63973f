import type { RowListener } from '../findings/rows.js';
import type { Occurrence } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { noticeSignals } from '../model/signals.js';
import type { Config } from '../options/types.js';
import type { RunDetails } from '../results/details.js';
import type { RunFile } from '../results/run-file/run-file.js';
import { Destination } from './destination.js';
import { PLAIN, terminalDisplay } from './display.js';
import type { Detail, DocumentFormat, RowFormat, Rows, RunFileFormat } from './format.js';
import { FORMATS, RUN_FILE_FORMATS } from './formats.js';
import { PlainTwins } from './plain-twins.js';
import type { ReportRequest } from './requests.js';
import { printable } from './terminal.js';

interface Report {
  format: DocumentFormat | RowFormat | RunFileFormat;
  remark: (sentence: string) => void;
  destination: Destination;
  toFile: boolean;
}

/** The reports of one run. They only read what the run's record gives them. */
export class Outputs {
  readonly #twins = new PlainTwins();
  #streams: { rows: Rows; destination: Destination; toFile: boolean }[] = [];

  private constructor(
    private readonly reports: readonly Report[],
    private readonly detail: Detail,
    private readonly hosting: Config['hosting'],
  ) {}

  /** Refuses a path that cannot be written, before any work is done. The run file is the record's to write. */
  static async open(
    requests: readonly ReportRequest[],
    { verbose, quiet, maxExamples, hosting }: Detail & Pick<Config, 'hosting'> = {},
  ): Promise<Outputs> {
    const reports: Report[] = [];
    for (const { name, path, remark = printRemark } of requests) {
      const destination = new Destination(path, { isRunFile: name === 'sqlite', isRules: name === 'redirect-rules' });
      if (name === 'sqlite') continue;
      const format = await { ...FORMATS, ...RUN_FILE_FORMATS }[name]();
      reports.push({ format, remark, destination, toFile: path !== undefined });
    }
    return new Outputs(reports, { verbose, quiet: quiet && !verbose, maxExamples }, hosting);
  }

  /** Begins the formats that have a row for each occurrence. Undefined when there are none. */
  startRows(settings: { withChanges: boolean; withSince: boolean }): RowListener | undefined {
    const streams = (this.#streams = this.reports.flatMap(({ format, destination, toFile }) => {
      if (!('rows' in format)) return [];
      const rows = format.rows({ ...settings, ...this.detail, toFile });
      destination.write(rows.header);
      return { rows, destination, toFile };
    }));
    if (streams.length === 0) return undefined;
    const occurrence = (found: Occurrence, accepted: boolean): void => {
      for (const { rows, destination } of accepted ? [] : streams)
        destination.write(rows.finding(this.#twins.move(found)));
    };
    if (!settings.withChanges) return { occurrence };
    return { occurrence, change: (change) => streams.forEach((one) => one.destination.write(one.rows.change(change))) };
  }

  /** Ends the formats that `startRows` began, and writes the others. */
  async finish(found: Result, details: RunFile | RunDetails | undefined): Promise<void> {
    const result = this.#twins.moveAll(found);
    for (const { rows, destination, toFile } of this.#streams) {
      destination.write(rows.footer?.(result) ?? '');
      destination.end();
      const remarks = !toFile && rows.remarks?.(result);
      if (remarks) process.stderr.write(remarks);
    }
    const terminal = await terminalDisplay();
    for (const { format, remark, destination, toFile } of this.reports) {
      if ('rows' in format) continue;
      const display = { ...(toFile ? PLAIN : terminal), ...this.detail };
      if ('render' in format) destination.write(format.render(result, display, details));
      else if (details && 'database' in details) {
        const settings = { result, toFile, remark, hosting: this.hosting };
        let isEmpty = true;
        for (const line of format.lines(details, settings)) {
          destination.write(line);
          isEmpty = false;
        }
        // The format has told the user why it has nothing to write, and an earlier report is left as it is.
        if (isEmpty) continue;
      }
      await noticeSignals();
      destination.end();
    }
  }

  /** For a run that ends without a result. */
  discard(): void {
    for (const { destination } of this.reports) destination.close();
  }
}

function printRemark(sentence: string): void {
  process.stderr.write(`${printable(sentence)}\n`);
}
