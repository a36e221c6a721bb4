"""The web pages, with a folder for each feature.

Nothing lists the folders. These are found in each of them by looking:

- `pages.py`, whose `ROUTES` are served everywhere;
- `server_pages.py`, whose `ROUTES` only a server has, and which a browser alone never imports;
- templates, which are named by their folder, as `log/entry.html` is;
- scripts and pictures, at `/static/NAME`, and styles, which are joined into one stylesheet.
"""
