export interface GateOptions {
  /** A file of accepted findings. */
  baseline?: string;
  updateBaseline?: boolean;
  /** The previous sitemaps: any target. */
  against?: string;
  /** Globs for the paths whose removal is intended. */
  allowDrop?: string[];
}
