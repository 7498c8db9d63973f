<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <url>
    <loc>https://www.shop.example/</loc>
    <lastmod>25/03/2026</lastmod>
  </url>
  <url>
    <loc>https://www.shop.example/watches/diver</loc>
    <xhtml:link rel="alternate" hreflang="en-GB" href="https://www.shop.example/watches/diver"/>
    <xhtml:link rel="alternate" hreflang="fr-FR" href="https://www.shop.example/fr/montres/plongee"/>
    <xhtml:link rel="alternate" hreflang="x-default" href="https://www.shop.example/watches/diver"/>
  </url>
  <url>
    <loc>https://www.shop.example/fr/montres/plongee</loc>
  </url>
  <url>
    <loc>https://www.shop.example/watches/pilot</loc>
  </url>
  <url>
    <loc>https://www.shop.example/watches/field</loc>
  </url>
  <url>
    <loc>https://www.shop.example/watches/dress</loc>
  </url>
  <url>
    <loc>https://www.shop.example/help</loc>
  </url>
  <url>
    <loc>https://www.shop.example/journal/straps</loc>
  </url>
</urlset>
