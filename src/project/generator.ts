import type { SettingCause } from '../model/setting.js';

/** A project's files, by paths from its root with forward slashes. They are only ever read as text. */
export interface ProjectFiles {
  /** Undefined when there is no such file. */
  read(path: string): string | undefined;
  /** The generator's config, if the project has one. */
  config: { path: string; text: string } | undefined;
}

/** What a run saw of one cause. */
export interface Symptom {
  /** Absent for a live site, or for a folder outside its project. */
  project?: ProjectFiles;
  /** The URL that the site should have, with its base path and a closing slash. Absent where nothing shows it. */
  siteUrl?: string;
  /** For a wrong origin or path: the start that the listed URLs have instead. Empty where they are relative. */
  listedUrl?: string;
  /** For `slash`: how the page /a is spelled in the sitemap, and where the host serves it. */
  spelling?: { listed: Spelling; served: Spelling };
  /** Some of the URLs concerned, as paths below the site's base: pages, or for `locale-sitemaps` sitemaps. */
  paths: string[];
}

export type Spelling = '/a' | '/a/' | '/a.html';

/** A change that mends a cause when it is followed to the letter. */
export interface Advice {
  /** Whole sentences that give the setting and its value. They name no line: reports add the place. */
  remedy: string;
  /** The file to change, from the project's root. Default: the generator's config. */
  file?: string;
  /** Patterns for the line to change. The first that matches gives it; without one, only the file is named. */
  at?: RegExp[];
}

/** All that is known of one site generator. */
export interface Generator {
  /** As in "Next.js". */
  name: string;
  /** A project uses it only if its package.json has all of these. */
  packages?: string[];
  /** The places of its config, the first that exists counting. Without `packages`, a project must have one. */
  configs: string[];
  /** What that file must hold, where other tools have a config of the same name. */
  configMark?: RegExp;
  /** Those of `configs` that no other tool has, and that need no mark. */
  ownConfigs?: string[];
  /** Absent for one that builds no folder. */
  build?: {
    command: string;
    /** The same for one project, where it depends on the layout. It is run in the project's root. */
    commandFor?(project: ProjectFiles): string;
    /** Where the built site may be, from the project's root, the likeliest first. */
    folders(project: ProjectFiles): string[];
  };
  /** For a project that is set up so that a server makes its pages: what starts that after a build, and its port. */
  serverOf?(project: ProjectFiles): { command: string; port: number } | undefined;
  /** What only its pages, or only its sitemaps, have in their text. */
  marks: { page?: RegExp; sitemap?: RegExp };
  /** It writes its sitemaps into `public/`, among the files that people keep there. */
  writesToPublic?: boolean;
  /** Whether the project would build a sitemap, but for the site's URL. The advice for `site-url` then mends that. */
  skipsSitemap?(project: ProjectFiles): boolean;
  /** The files that may be the source of the page at a path below the site's base, such as `posts/a/`. */
  sourcesOf?(path: string, project: ProjectFiles): string[];
  /**
   * Undefined where no setting of the generator is known to mend what was seen. In a project, `base-path` also serves
   * for `added-path`.
   */
  advice: Partial<Record<SettingCause, (symptom: Symptom) => Advice | undefined>>;
}
