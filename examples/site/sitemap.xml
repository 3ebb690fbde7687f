<?xml version="1.0" encoding="UTF-8"?>
<!-- The locations are relative, so that this site can be served anywhere. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>/</loc><lastmod>2024-03-05</lastmod></url>
  <url><loc>/shop/</loc><lastmod>2024-03-01T09:00:00Z</lastmod></url>
  <url><loc>/offers.html</loc></url>
</urlset>
