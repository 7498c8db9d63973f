import { type Files, type HostRequest, NOT_FOUND, answerWithFile, type StaticAnswer } from './host.js';

/** What most web servers do with a folder, and no rules. */
export const staticHost = {
  name: 'a plain static host',
  answer({ path, query }: HostRequest, files: Files): StaticAnswer {
    const findIndex = (directory: string): string | undefined =>
      files.find(`${directory}index.html`) ?? files.find(`${directory}index.htm`);
    if (path.endsWith('/')) return answerWithFile(findIndex(path)) ?? NOT_FOUND;
    const file = files.find(path) ?? files.find(`${path}.html`);
    if (file !== undefined) return { status: 200, file };
    return findIndex(`${path}/`) ? { status: 301, location: `${path}/${query}` } : NOT_FOUND;
  },
};
