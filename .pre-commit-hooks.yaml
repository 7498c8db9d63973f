- id: sitemapctl-lint
  name: sitemapctl lint
  description: Check the sitemaps that are being committed
  entry: sitemapctl lint
  language: node
  files: (?i)(^|/)[^/]*sitemap[^/]*\.(xml|txt)(\.gz)?$
  # One run for all files, because some checks compare them with each other.
  require_serial: true
