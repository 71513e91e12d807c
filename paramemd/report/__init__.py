"""The report: one web page that holds its own data, styles and scripts."""
