export interface GateOptions {
  /** A file of accepted findings. */
  baseline?: string;
  updateBaseline?: boolean;
  /** The previous sitemaps: any target. */
  against?: string;
  /** Globs for the paths whose removal is intended. */
  allowDrop?: string[];
  /** The percentage of the URLs of a site or a section that may go. Default 10. */
  maxDrop?: number;
}

/** How `submit` reaches IndexNow. */
export interface IndexNowOptions {
  key?: string;
  /** The key file's URL, or its path on every host. Default: `/<key>.txt`. */
  keyLocation?: string;
  endpoint?: string;
  /** Send every listed URL, not only those that changed. */
  all?: boolean;
}
