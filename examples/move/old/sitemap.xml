<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://www.shop.example/</loc></url>
  <url><loc>https://www.shop.example/blog/how-to-wind-a-watch/</loc></url>
  <url><loc>https://www.shop.example/blog/how-to-choose-a-strap/</loc></url>
  <url><loc>https://www.shop.example/blog/repairs/</loc></url>
  <url><loc>https://www.shop.example/contact/</loc></url>
</urlset>
