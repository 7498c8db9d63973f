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
  /**
   * For a wrong origin or path: what the listed URLs start with instead of `siteUrl`. Empty where they are relative.
   */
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
  /** Text that the config must contain, where other tools use a config of the same name. */
  configMark?: RegExp;
  /** Those of `configs` that no other tool has, and that need no mark. */
  ownConfigs?: string[];
  /** Absent for one that builds no folder. */
  build?: {
    command: string;
    /** The command for one project, where it depends on the project's layout. It is run in the project's root. */
    commandFor?(project: ProjectFiles): string;
    /** Where the built site may be, from the project's root, the likeliest first. */
    folders(project: ProjectFiles): string[];
  };
  /** If a server makes this project's pages: the command that starts it after a build, and its port. */
  serverOf?(project: ProjectFiles): { command: string; port: number } | undefined;
  /** Text by which its pages or its sitemaps can be recognised. */
  marks: { page?: RegExp; sitemap?: RegExp };
  /** It writes its sitemaps into `public/`, among the files that people keep there. */
  writesToPublic?: boolean;
  /**
   * Whether the project builds no sitemap only because the site's URL is not set. The advice for `site-url` mends that.
   */
  skipsSitemap?(project: ProjectFiles): boolean;
  /** The files that may be the source of the page at a path below the site's base, such as `posts/a/`. */
  sourcesOf?(path: string, project: ProjectFiles): string[];
  /**
   * For each cause, the change that mends it, or undefined if no setting of the generator does. Without advice for
   * `added-path`, that for `base-path` is used, provided that the project's files are at hand.
   */
  advice: Partial<Record<SettingCause, (symptom: Symptom) => Advice | undefined>>;
}
