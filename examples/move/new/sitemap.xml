<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://www.shop.example/</loc></url>
  <url><loc>https://www.shop.example/journal/how-to-wind-a-watch/</loc></url>
  <url><loc>https://www.shop.example/journal/how-to-choose-a-strap/</loc></url>
  <url><loc>https://www.shop.example/servicing/</loc></url>
  <url><loc>https://www.shop.example/help/</loc></url>
</urlset>
