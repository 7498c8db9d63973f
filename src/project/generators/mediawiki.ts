import { originValue } from '../config-advice.js';
import { findLine } from '../config-text.js';
import type { Advice, Generator, ProjectFiles } from '../generator.js';

const CONFIG = 'LocalSettings.php';

export const mediaWiki: Generator = {
  name: 'MediaWiki',
  configs: [CONFIG],
  marks: { page: /<meta name="generator" content="MediaWiki / },
  advice: {
    'site-url'({ project, siteUrl }) {
      // The sitemap has $wgCanonicalServer, which follows $wgServer unless it is set.
      const name = lineOf(project, 'wgCanonicalServer') ? 'wgCanonicalServer' : 'wgServer';
      const change = setVariable(project, name, originValue(siteUrl));
      const others = project ? '' : ' Give $wgCanonicalServer the same value, if it is set.';
      return { ...change, remedy: `${change.remedy}${others} Run generateSitemap.php again, without --server.` };
    },
    'hidden-site': ({ project }) =>
      project && !lineOf(project, 'wgDefaultRobotPolicy')
        ? undefined
        : setVariable(project, 'wgDefaultRobotPolicy', "'index,follow'"),
  },
};

function lineOf(project: ProjectFiles | undefined, name: string): RegExp | undefined {
  return findLine(project?.config?.text, new RegExp(String.raw`^[ \t]*\$${name}\s*=`, 'm'));
}

function setVariable(project: ProjectFiles | undefined, name: string, value: string): Advice {
  const line = lineOf(project, name);
  if (line) return { remedy: `Change $${name} to ${value} in ${CONFIG}.`, at: [line] };
  return { remedy: `Set $${name} = ${value}; in ${CONFIG}.` };
}
