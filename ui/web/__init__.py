"""The page for phones. `site` gathers its files on a desktop, and `app` runs in the browser's worker."""
